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
import { declareAfresh, finishDeclaring, focused, root } from "./tree.js";

let plan: PlannedStep[] = [];
let isPrepared = false;
/** These stay loaded for a further file, as they do under mocha. */
const LIBRARY = /^(harness|platform|package):/;

function prepare(): void {
  isPrepared = true;
  if (setup.areStudentsTests) hideStacks();
  deepenStacks();
  installLoadHooks();
  sealStrictly(setup.seal, isTestSource);
  startNoticing();
  sandbox.catchUncaughtInTest((error) => (attempt.fail(error), true));
  whenSwallowable((error) => attempt.errors.push(error));
}

async function collect(): Promise<HarnessReport> {
  if (!isPrepared) prepare();
  else {
    sandbox.registry.forget((id) => !LIBRARY.test(id));
    declareAfresh();
  }
  const loading = makeCurrent(new TestAttempt(root));
  const load = async (): Promise<void> => {
    prepareRunner();
    for (const entry of setup.entries) {
      const { exports } = await sandbox.registry.loadLater(entry);
      if (setup.runner === "mocha") await addRootHooks(exports?.mochaHooks);
    }
    await finishDeclaring();
  };
  await loading.call(load, false, 0);
  if (loading.errors.length > 0) return { problem: problemOf(loading.errors[0]) };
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
    } else if (command[0] === "step") underWay = plan[command[1]]!.run();
    else noteRejection(command[1], command[2], command[3]);
    return stringify(await underWay);
  };
}

/** Taken now, as a test may spy on it. */
const { stringify } = JSON;
