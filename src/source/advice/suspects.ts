// Slips that throw nothing at their own line, and that may lie behind a failure.
import type { AnyNode } from "acorn";
import type { Location } from "../../base/failure.js";
import type { Use } from "./outline.js";
import { placeOf } from "./types.js";
import type { OwnFile } from "./workspace.js";

export interface Suspect {
  /** The functions that it affects. With "" among them, it affects all. */
  within: string[];
  /** Worked out only when it is shown. */
  describe(): { text: string; location?: Location };
}

/** `says` continues a sentence that begins with the node's file and line. */
export function saidOf(
  file: OwnFile,
  node: AnyNode,
  says: string,
): ReturnType<Suspect["describe"]> {
  const location = file.locate(node);
  return { text: `${placeOf(location)} ${says}`, location };
}

/** One suspect for each of the uses that `explain` has something to say of. */
export function suspectsAmong<Found extends Use>(
  file: OwnFile,
  uses: Found[],
  explain: (use: Found) => string | undefined,
): Suspect[] {
  return uses.flatMap((use) => {
    const says = explain(use);
    return says ? { within: [use.within], describe: () => saidOf(file, use.node, says) } : [];
  });
}
