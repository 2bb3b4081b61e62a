// Where the site may listen, and what it needs before it faces a network.
import { UserError } from "../base/errors.js";
import type { Pack } from "../grading/assignment/types.js";
import { hasJail } from "../grading/project/engine.js";
import { needsOutside } from "../grading/workers/start-process.js";
import { sandboxNotice } from "../sandbox/host/notice.js";
import { isLoopback, isPrivateWay } from "./protocol.js";

/** Checks a `--url`. */
export function originOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && isPrivateWay(url) && url.href === `${url.origin}/`) return url.origin;
  throw new UserError(
    `--url must be an https address with no path, such as https://cs101.example.edu, not ${text}. Only this machine's own address may be http.`,
  );
}

/** A site on loopback faces a network too, if its address is a proxy's. */
export function facesNetwork(host: string, origin: string | undefined): boolean {
  if (!isLoopback(host) && !origin?.startsWith("https:")) {
    throw new UserError(
      `On ${host}, links and work would cross the network unprotected. Put an https proxy in front, and give its address with --url.`,
    );
  }
  return !isLoopback(host) || (origin !== undefined && !isLoopback(new URL(origin).hostname));
}

/** Node 20's sandbox has a known way out, so the jail must stand around it. */
export async function requireSoundSandbox(packs: readonly Pack[]): Promise<void> {
  if (sandboxNotice() === null) return;
  const refusal = "On Node 20 the site faces a network only with its workers in the jail";
  if (process.platform !== "linux" || !(await hasJail()))
    throw new UserError(`${refusal}. Use Node 22 or later, or install bubblewrap on Linux.`);
  const outside = packs.find(needsOutside);
  if (outside) {
    throw new UserError(
      `${refusal}, and the grader of ${outside.id} uses files, programs or the network. Use Node 22 or later.`,
    );
  }
}
