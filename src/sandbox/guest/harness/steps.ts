// Runs tests and hooks in each runner's order. The host asks for one step at a time.
import { TestAttempt, makeCurrent, TestFailure, usualTimeout } from "./attempt.js";
import { problemOf } from "./problems.js";
import type { HarnessReport, HarnessStep } from "./protocol.js";
import { setup } from "./session.js";
import {
  groupsAround,
  inherited,
  isSkipped,
  type TestGroup,
  type Hook,
  type Test,
} from "./tree.js";

/** How a runner calls a test or a hook. */
export interface Caller {
  call(attempt: TestAttempt, hook: Hook, isTest: boolean): Promise<unknown>;
}

/** As jest and mocha call a test or a hook: with `done` if it takes a parameter. */
export function callWithDone(
  attempt: TestAttempt,
  { run, timeoutMs }: Hook,
  self: object,
): Promise<unknown> {
  const takesDone = run.length > 0;
  return attempt.call(
    (done) => (takesDone ? run.call(self, done) : run.call(self)),
    takesDone,
    timeoutMs,
  );
}

/** Other parts of the harness add to these when a file first uses them. */
export const beforeEveryTest: ((attempt: TestAttempt) => void)[] = [];
export const afterEveryBody: ((attempt: TestAttempt) => unknown)[] = [];

export interface PlannedStep {
  step: HarnessStep;
  run(): Promise<HarnessReport>;
}

/** Groups that a hook has skipped while it ran. */
const skippedGroups = new Set<TestGroup>();

async function callAll(
  caller: Caller,
  attempt: TestAttempt,
  hooks: Hook[],
  after?: Hook[],
): Promise<void> {
  for (const hook of hooks) {
    if (after && attempt.hasEnded) return;
    const timeoutMs =
      hook.timeoutMs ??
      (setup.runner === "mocha" ? inherited(attempt.group, "timeoutMs") : undefined);
    const result = await caller.call(attempt, { ...hook, timeoutMs }, false);
    if (typeof result === "function" && setup.runner === "vitest")
      after?.unshift({ run: () => result() });
  }
}

/** vitest undoes in the opposite order, and the others in the order of declaring. */
function closing(hooks: Hook[]): Hook[] {
  return setup.runner === "vitest" ? hooks.toReversed() : hooks;
}

export async function attemptTest(
  caller: Caller,
  test: Test,
  groups: TestGroup[],
): Promise<TestAttempt> {
  const attempt = makeCurrent(new TestAttempt(test.parent, test));
  for (const prepare of beforeEveryTest) prepare(attempt);
  const undoings: Hook[] = [];
  await callAll(
    caller,
    attempt,
    groups.flatMap(({ hooks }) => hooks.beforeEach),
    undoings,
  );
  if (!attempt.hasEnded) {
    await caller.call(attempt, { run: test.run, timeoutMs: inherited(test, "timeoutMs") }, true);
    for (const check of afterEveryBody)
      if (!attempt.hasEnded) await attempt.call(() => check(attempt), false);
    if (test.options.fails && !attempt.isSkipped && attempt.errors.splice(0).length === 0)
      attempt.fail(new TestFailure("The test is marked as one that must fail, and it passed."));
  }
  const afterEach = groups.toReversed().flatMap(({ hooks }) => closing(hooks.afterEach));
  await callAll(caller, attempt, [...afterEach, ...undoings]);
  await callAll(
    caller,
    attempt,
    attempt.cleanUps.toReversed().map((run) => ({ run })),
  );
  return attempt;
}

export function reportOf({ errors, isSkipped, subtests }: TestAttempt): HarnessReport {
  return errors.length > 0 ? { problem: problemOf(errors[0]), subtests } : { isSkipped, subtests };
}

async function runTest(caller: Caller, test: Test): Promise<HarnessReport> {
  const groups = groupsAround(test);
  if (groups.some((group) => skippedGroups.has(group))) return { isSkipped: true };
  for (let tries = 0; ; tries++) {
    const attempt = await attemptTest(caller, test, groups);
    if (attempt.errors.length === 0 || !(tries < (inherited(test, "retries") ?? 0)))
      return reportOf(attempt);
  }
}

async function runHooks(
  caller: Caller,
  group: TestGroup,
  hooks: Hook[],
  after?: Hook[],
): Promise<HarnessReport> {
  if (groupsAround(group).some((outer) => skippedGroups.has(outer))) return {};
  const attempt = makeCurrent(new TestAttempt(group));
  await callAll(caller, attempt, hooks, after);
  if (attempt.isSkipped) skippedGroups.add(group);
  return reportOf(attempt);
}

function hasTestToRun({ children }: TestGroup): boolean {
  return children.some((child) => ("children" in child ? hasTestToRun(child) : !isSkipped(child)));
}

export function planSteps(
  caller: Caller,
  group: TestGroup,
  plan: PlannedStep[] = [],
): PlannedStep[] {
  const { titles, hooks, children } = group;
  const hasHooks = hooks.beforeAll.length + hooks.afterAll.length > 0 && hasTestToRun(group);
  const undoings: Hook[] = [];
  const file = inherited(group, "file");
  const before: HarnessStep = { kind: "before", titles, end: 0, file };
  if (hasHooks)
    plan.push({ step: before, run: () => runHooks(caller, group, hooks.beforeAll, undoings) });
  // mocha runs a group's own tests before its inner groups.
  const place = (child: TestGroup | Test): number =>
    Number(setup.runner === "mocha" && "children" in child);
  for (const child of children.toSorted((a, b) => place(a) - place(b))) {
    if ("children" in child) planSteps(caller, child, plan);
    else {
      const step: HarnessStep = {
        kind: "test",
        file: inherited(child, "file"),
        titles: child.titles,
        stack: child.stack,
        isSkipped: isSkipped(child),
        timeoutMs: inherited(child, "timeoutMs") ?? usualTimeout(),
      };
      plan.push({ step, run: () => runTest(caller, child) });
    }
  }
  before.end = plan.length;
  const run = (): Promise<HarnessReport> =>
    runHooks(caller, group, [...closing(hooks.afterAll), ...undoings]);
  if (hasHooks) plan.push({ step: { kind: "after", titles, file }, run });
  return plan;
}
