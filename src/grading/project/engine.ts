// The code of the jail and of the second engine is loaded only when a test needs it.
import { UserError } from "../../base/errors.js";
import type { NodeEngine } from "../../checks/suites/node/types.js";
import type { Limits } from "../../sandbox/host/limits.js";
import type { Jail, JailPolicy } from "../../sandbox/jail/types.js";
import { analysisIn } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";

async function open(policy: JailPolicy): Promise<Jail> {
  return (await import("../../sandbox/jail/open-jail.js")).openJail(policy);
}

export async function hasJail(): Promise<boolean> {
  return open("required").then(
    () => true,
    () => false,
  );
}

export async function openEngine(
  policy: JailPolicy,
  options: { jobs: number; limits?: Limits },
): Promise<NodeEngine> {
  const { openNodeEngine } = await import("../../checks/suites/node/node-engine.js");
  return openNodeEngine(await open(policy), options);
}

function needsRunner({ materials }: Pack): boolean {
  return Object.values(materials).some(
    (each) =>
      each.kind === "suite" &&
      each.project &&
      each.tests?.some(({ file }) => !each.project!.inIsolate.includes(file)),
  );
}

/** Refuses, and names the cure, if some of the checks cannot be run under this policy. */
export async function requireJail(pack: Pack, policy: JailPolicy): Promise<void> {
  const needsTools = Object.values(pack.prepared).some((each) => analysisIn(each)?.installed);
  if (needsTools || needsRunner(pack)) await open(policy);
}

/** Undefined where there is no jail, but the isolate can run every test file. */
export async function engineFor(
  pack: Pack,
  policy: JailPolicy,
  jobs: number,
): Promise<NodeEngine | undefined> {
  try {
    return await openEngine(policy, { jobs, limits: pack.limits });
  } catch (error) {
    if (needsRunner(pack) || !(error instanceof UserError)) throw error;
    return undefined;
  }
}
