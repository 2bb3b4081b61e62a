// The harness's entry. It runs in the sandbox, and is loaded before any of the student's code.
import type { HarnessTools } from "../harness.js";
import { attempt, TestAttempt, makeCurrent } from "./attempt.js";
import { installLoadHooks, isTestSource } from "./loading.js";
import { addRootHooks } from "./mocha.js";
import { startNoticing } from "./notices.js";
import { problemOf, Rejection } from "./problems.js";
import type { HarnessCommand, HarnessReport } from "./protocol.js";
import { callerOf, prepareRunner } from "./runners.js";
import { sealStrictly } from "./seal.js";
import { beginSession, sandbox, setup } from "./session.js";
import { deepenStacks, hideStacks } from "./stacks.js";
import { planSteps, type PlannedStep } from "./steps.js";
import { whenSwallowable } from "./swallowed.js";
import { finishDeclaring, focused, root } from "./tree.js";

let plan: PlannedStep[] = [];

/** Gives what `work` threw, if anything. */
async function whileLoading(work: () => Promise<unknown>): Promise<HarnessReport | undefined> {
  const loading = makeCurrent(new TestAttempt(root));
  await loading.call(work, false, 0);
  return loading.errors.length > 0 ? { problem: problemOf(loading.errors[0]) } : undefined;
}

async function collect(): Promise<HarnessReport> {
  if (setup.areStudentsTests) hideStacks();
  deepenStacks();
  installLoadHooks();
  sealStrictly(setup.seal, isTestSource);
  startNoticing();
  sandbox.catchUncaughtInTest((error) => (attempt.fail(error), true));
  whenSwallowable((error) => attempt.errors.push(error));
  const failed = await whileLoading(async () => {
    prepareRunner();
    for (const entry of setup.entries) {
      const { exports } = await sandbox.registry.loadLater(entry);
      if (setup.runner === "mocha") await addRootHooks(exports?.mochaHooks);
    }
    if (!setup.awaitsFiles) await finishDeclaring();
  });
  return failed ?? (setup.awaitsFiles ? {} : planAll());
}

async function addFile(entry: string, file: string | null): Promise<HarnessReport> {
  const earlier = root.children.length;
  const failed = await whileLoading(() => sandbox.registry.loadLater(entry));
  if (failed || file === null) root.children.length = earlier;
  else for (const { options } of root.children.slice(earlier)) options.file = file;
  return { ...failed, focused: focused.splice(0) };
}

function planAll(): HarnessReport {
  plan = planSteps(callerOf(setup.runner), root);
  return { steps: plan.map(({ step }) => step), focused };
}

/** vitest fails no test for an unhandled rejection. The other runners fail the test that is waiting. */
function noteRejection(name: string, message: string, stack: string): void {
  const kind = /Assertion/.test(name) || message.startsWith("expect(") ? "assertion" : "threw";
  const error = new Rejection({ kind, name, message, stack });
  if (setup.runner === "vitest") attempt.strayRejection ??= { error };
  else attempt.fail(error);
}

export function start(tools: HarnessTools): (command: string) => Promise<string> {
  let underWay: Promise<HarnessReport>;
  return async (text) => {
    const command = JSON.parse(text) as HarnessCommand;
    if (command[0] === "collect") {
      beginSession(tools, command[1]);
      underWay = collect();
    } else if (command[0] === "add") underWay = addFile(command[1], command[2]);
    else if (command[0] === "plan") underWay = finishDeclaring().then(planAll);
    else if (command[0] === "step") underWay = plan[command[1]]!.run();
    else noteRejection(command[1], command[2], command[3]);
    return stringify(await underWay);
  };
}

/** Taken now, as a test may spy on it. */
const { stringify } = JSON;
