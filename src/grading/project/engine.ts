import { UserError } from "../../base/errors.js";
import type { NodeEngine } from "../../checks/suites/node/types.js";
import type { Limits } from "../../sandbox/host/limits.js";
import type { JailPolicy } from "../../sandbox/jail/types.js";
import { analysisIn } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";

/** The engine's code is loaded only for an assignment that needs it. */
export async function openEngine(
  policy: JailPolicy,
  options: { jobs: number; limits?: Limits },
): Promise<NodeEngine> {
  const { openJail } = await import("../../sandbox/jail/open-jail.js");
  const { openNodeEngine } = await import("../../checks/suites/node/node-engine.js");
  return openNodeEngine(await openJail(policy), options);
}

/** Undefined where there is no jail, but the isolate can run every test file. */
export async function engineFor(
  pack: Pack,
  policy: JailPolicy,
  jobs: number,
): Promise<NodeEngine | undefined> {
  const needsRunner = Object.values(pack.materials).some(
    (each) =>
      each.kind === "suite" &&
      each.project &&
      each.project.inIsolate.length < each.testFiles.length,
  );
  const needsTools = Object.values(pack.prepared).some((each) => analysisIn(each)?.installed);
  try {
    return await openEngine(policy, { jobs, limits: pack.limits });
  } catch (error) {
    if (needsRunner || needsTools || !(error instanceof UserError)) throw error;
    return undefined;
  }
}
