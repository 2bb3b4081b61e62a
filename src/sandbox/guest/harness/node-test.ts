import { attempt as current, makeCurrent, TestFailure, type TestAttempt } from "./attempt.js";
import { assertForTests } from "./node-assert.js";
import { mockTracker } from "./node-mock.js";
import { isObject, once, withLazy, type AnyFunction, type Fields } from "./session.js";
import { requireSnapshot, storedSnapshot } from "./snapshots.js";
import { currentStack } from "./stacks.js";
import { attemptTest, reportOf, type Caller } from "./steps.js";
import {
  addGroup,
  addHook,
  addTest,
  groupsAround,
  isDeclaring,
  isSkipped,
  newGroup,
  type TestGroup,
  type HookName,
  type TestOptions,
  type Test,
} from "./tree.js";
import { waitFor } from "./waiting.js";

/** Takes (name, options, body), of which any may be left out. */
function partsOf(args: unknown[], modifier: TestOptions): [string, TestOptions, AnyFunction] {
  const body = (args.find((each) => typeof each === "function") ?? (() => {})) as AnyFunction;
  const given: Fields = args.find((each) => typeof each === "object" && isObject(each)) ?? {};
  const title = typeof args[0] === "string" ? args[0] : body.name || "<anonymous>";
  const mode = given.todo ? "never" : given.skip ? "skip" : undefined;
  return [
    title,
    {
      mode,
      isFocused: given.only,
      timeoutMs: given.timeout,
      fails: given.expectFailure,
      ...modifier,
    },
    body,
  ];
}

/** A running test's context, and its subtests, which run one after another. */
class Running {
  readonly context: Fields;
  readonly #group: TestGroup;
  #queue: Promise<void> = Promise.resolve();
  #planned: number | undefined;
  #counted = 0;

  constructor(private readonly attempt: TestAttempt) {
    const { titles, options } = attempt.test ?? attempt.group;
    this.#group = newGroup(titles, { timeoutMs: options.timeoutMs }, attempt.group);
    const { hooks } = this.#group;
    const skip = (): void => void (attempt.isSkipped = attempt.errors.length === 0);
    this.context = withLazy(
      {
        ...{ name: titles.at(-1), fullName: titles.join(" > "), skip, todo: skip, waitFor },
        ...{ diagnostic: () => {}, runOnly: () => {} },
        plan: (count: number) => void (this.#planned = count),
        test: (...args: unknown[]) => this.subtest(...partsOf(args, {})),
        before: (run: AnyFunction) => this.#enqueue(async () => void (await run(this.context))),
        after: (run: AnyFunction) => void attempt.cleanUps.unshift(run),
        beforeEach: (run: AnyFunction) => void hooks.beforeEach.push({ run }),
        afterEach: (run: AnyFunction) => void hooks.afterEach.push({ run }),
      },
      {
        assert: () => this.#assertions(),
        mock: () => this.#mock(),
        signal: () => new AbortController().signal,
      },
    );
  }

  subtest(title: string, options: TestOptions, run: AnyFunction): Promise<void> {
    const parent = this.#group;
    const test: Test = {
      titles: [...parent.titles, title],
      stack: currentStack(6),
      parent,
      options,
      run,
    };
    const { titles, stack } = test;
    this.#counted++;
    return this.#enqueue(async () => {
      if (isSkipped(test))
        return void this.attempt.subtests.push({ titles, stack, isSkipped: true });
      const inner = await attemptTest(nodeCaller, test, groupsAround(test));
      makeCurrent(this.attempt);
      const { subtests = [], ...report } = reportOf(inner);
      this.attempt.subtests.push({ titles, stack, ...report }, ...subtests);
      this.attempt.errors.push(...inner.errors);
    });
  }

  /** Waits for the subtests that the test itself did not. */
  async finish(): Promise<void> {
    for (let last; last !== this.#queue;) await (last = this.#queue);
    if (this.#planned !== undefined && this.#planned !== this.#counted)
      throw new TestFailure(
        `The test plans ${this.#planned} assertions and subtests, and reached ${this.#counted}.`,
      );
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(work).catch((error) => this.attempt.fail(error)));
  }

  #mock(): Fields {
    const mock = mockTracker();
    this.attempt.cleanUps.unshift(() => mock.reset());
    return mock;
  }

  #assertions(): Fields {
    const snapshot = (
      value: unknown,
      { serializers = [(each: unknown) => JSON.stringify(each, null, 2)] } = {},
    ): unknown =>
      requireSnapshot(
        storedSnapshot(this.context.fullName),
        String(serializers.reduce<unknown>((text, write) => write(text), value)),
      );
    const all = Object.entries<AnyFunction>({ ...assertForTests(), snapshot });
    return Object.fromEntries(
      all.map(([name, assertion]) => [
        name,
        (...args: unknown[]) => (this.#counted++, assertion(...args)),
      ]),
    );
  }
}

const running = new WeakMap<TestAttempt, Running>();

function runningOf(attempt: TestAttempt): Running {
  if (!running.has(attempt)) running.set(attempt, new Running(attempt));
  return running.get(attempt)!;
}

export const nodeCaller: Caller = {
  async call(attempt, { run, timeoutMs }, isTest) {
    const test = runningOf(attempt);
    const { context } = test;
    const takesDone = run.length > 1;
    const start = (done: AnyFunction): unknown =>
      takesDone ? run.call(context, context, done) : run.call(context, context);
    await attempt.call(start, takesDone, timeoutMs);
    if (isTest) await attempt.call(() => test.finish(), false, timeoutMs);
  },
};

function withModifiers(
  declare: (title: string, options: TestOptions, body: AnyFunction) => unknown,
): AnyFunction & Fields {
  const declarer =
    (modifier: TestOptions) =>
    (...args: unknown[]) =>
      declare(...partsOf(args, modifier));
  return Object.assign(declarer({}), {
    skip: declarer({ mode: "skip" }),
    todo: declarer({ mode: "never" }),
    only: declarer({ isFocused: true }),
  });
}

export const nodeTestModule = once((): Fields => {
  // Inside a running test, `test` makes a subtest of it.
  const test = withModifiers((...parts) =>
    isDeclaring() ? Promise.resolve(void addTest(...parts)) : runningOf(current).subtest(...parts),
  );
  const describe = withModifiers((title, options, body) =>
    Promise.resolve(void addGroup(title, options, () => body({ name: title }))),
  );
  const hook = (name: HookName, own: string) => (run: AnyFunction, options?: Fields) =>
    isDeclaring() ? addHook(name, run, options?.timeout) : runningOf(current).context[own](run);
  return Object.assign(test, {
    ...{ test, it: test, describe, suite: describe, mock: mockTracker() },
    ...{ before: hook("beforeAll", "before"), after: hook("afterAll", "after") },
    ...{ beforeEach: hook("beforeEach", "beforeEach"), afterEach: hook("afterEach", "afterEach") },
  });
});
