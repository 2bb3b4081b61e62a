import { attempt as current } from "./attempt.js";
import { once, type AnyFunction, type Fields } from "./session.js";
import { callWithDone, type Caller } from "./steps.js";
import {
  addGroup,
  addHook,
  addTest,
  currentGroup,
  inherited,
  isDeclaring,
  root,
  type TestGroup,
  type HookName,
  type TestOptions,
  type Test,
} from "./tree.js";

/** mocha takes a time as a number, or as text such as "2s". */
function milliseconds(time: number | string): number {
  return Number.parseFloat(String(time)) * (/\ds$/.test(String(time)) ? 1_000 : 1);
}

/** What `this` is in a group's body, and what `it` and `describe` give back. */
function handleOf(node: TestGroup | Test): Fields {
  const handle: Fields = {
    title: node.titles.at(-1),
    ctx: "context" in node ? node.context : node.parent.context,
    fullTitle: () => node.titles.join(" "),
    timeout: (time?: number | string) =>
      time === undefined
        ? inherited(node, "timeoutMs")
        : ((node.options.timeoutMs = milliseconds(time)), handle),
    retries: (times: number) => ((node.options.retries = times), handle),
    slow: () => handle,
    bail: () => handle,
  };
  return handle;
}

/** What `this` has in tests and hooks, besides what they put there. */
const CONTEXT: Fields = {
  timeout(time?: number | string): unknown {
    if (time === undefined) return inherited(current.test ?? current.group, "timeoutMs") ?? 2_000;
    current.setTimeout(milliseconds(time));
    return this;
  },
  retries(times: number): unknown {
    (current.test ?? current.group).options.retries = times;
    return this;
  },
  slow(): unknown {
    return this;
  },
  skip: () => current.skip(),
  get test() {
    return handleOf(current.test ?? current.group);
  },
  set test(value) {
    Object.defineProperty(this, "test", {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  },
  get currentTest() {
    return (
      current.test && {
        ...handleOf(current.test),
        state: current.errors.length > 0 ? "failed" : "passed",
      }
    );
  },
};

function withModifiers(declare: (options: TestOptions) => AnyFunction): AnyFunction & Fields {
  return Object.assign(declare({}), {
    skip: declare({ mode: "skip" }),
    only: declare({ isFocused: true }),
  });
}

export const mochaModule = once((): Fields => {
  Object.setPrototypeOf(root.context, CONTEXT);
  const describe = withModifiers(
    (options) => (title, body?: AnyFunction) =>
      handleOf(
        addGroup(title, { ...options }, body && (() => body.call(handleOf(currentGroup())))),
      ),
  );
  // mocha lets a running test declare another, which never runs.
  const it = withModifiers(
    (options) => (title, body) => isDeclaring() && handleOf(addTest(title, { ...options }, body)),
  );
  // A hook may have a title before its function.
  const hook =
    (name: HookName) =>
    (...args: unknown[]) =>
      addHook(
        name,
        args.findLast((each) => typeof each === "function"),
      );
  const [before, after, beforeEach, afterEach] = (
    ["beforeAll", "afterAll", "beforeEach", "afterEach"] as const
  ).map(hook);
  return {
    ...{ describe, context: describe, xdescribe: describe.skip, xcontext: describe.skip },
    ...{ it, specify: it, xit: it.skip, xspecify: it.skip, before, after, beforeEach, afterEach },
    ...{
      suite: describe,
      test: it,
      suiteSetup: before,
      suiteTeardown: after,
      setup: beforeEach,
      teardown: afterEach,
    },
  };
});

/** The hooks that a setup file exports as `mochaHooks`, or a function that gives them. */
export async function addRootHooks(exported: unknown): Promise<void> {
  const hooks = (typeof exported === "function" ? await exported() : exported) as
    Fields | undefined;
  for (const name of ["beforeAll", "afterAll", "beforeEach", "afterEach"] as const)
    for (const run of [hooks?.[name] ?? []].flat()) addHook(name, run);
}

export const mochaCaller: Caller = {
  call: (attempt, hook) => callWithDone(attempt, hook, (hook.group ?? attempt.group).context),
};
