import { attempt as current, type TestAttempt } from "./attempt.js";
import { chain, declarers } from "./declaring.js";
import { library } from "./library.js";
import { once, setup, withLazy, type AnyFunction, type Fields } from "./session.js";
import type { Caller } from "./steps.js";
import { addTest, type TestOptions } from "./tree.js";
import { viObject } from "./vi.js";
import { vitestExpect } from "./vitest-expect.js";

/** Taken before the source of tests is hidden. */
const sourceOf = Function.prototype.toString;
const contexts = new WeakMap<TestAttempt, Fields>();

const onTestFinished = (run: AnyFunction): void => void current.cleanUps.push(run);
const onTestFailed = (run: AnyFunction): void =>
  onTestFinished((context) => current.errors.length > 0 && run(context));

function contextOf(attempt: TestAttempt): Fields {
  if (contexts.has(attempt)) return contexts.get(attempt)!;
  const task = { type: "test", name: attempt.test?.titles.at(-1), meta: {} };
  const skip = (condition: unknown = true): unknown => condition !== false && attempt.skip();
  const annotate = async (): Promise<void> => {};
  const context = withLazy(
    { task, skip, annotate, onTestFinished, onTestFailed },
    { expect: vitestExpect, signal: () => new AbortController().signal },
  );
  contexts.set(attempt, context);
  return context;
}

/** A test names the fixtures that it needs in its parameter, as in `({ list }) => …`. */
function namesWantedBy(run: AnyFunction): string[] {
  const [, names = ""] = /^[^(]*\((?:[^,{)]*,\s*)?\{([^}]*)\}/.exec(sourceOf.call(run)) ?? [];
  return names.split(",").map((name) => name.split(/[:=]/)[0]!.trim());
}

async function provide(fixtures: Fields, names: string[], context: Fields): Promise<void> {
  for (const name of names) {
    if (!Object.hasOwn(fixtures, name) || Object.hasOwn(context, name)) continue;
    const make: unknown = hasOptions(fixtures[name]) ? fixtures[name][0] : fixtures[name];
    if (typeof make !== "function") {
      context[name] = make;
      continue;
    }
    await provide(
      fixtures,
      namesWantedBy(make as AnyFunction).filter((other) => other !== name),
      context,
    );
    context[name] = await new Promise((use, fail) => {
      let finish = (): void => {};
      const finished = new Promise<void>((resolve) => (finish = resolve));
      const life = Promise.resolve(make(context, (value: unknown) => (use(value), finished)));
      life.catch(fail);
      onTestFinished(() => (finish(), life));
    });
  }
}

function hasOptions(fixture: unknown): boolean {
  return (
    Array.isArray(fixture) &&
    fixture.length === 2 &&
    ["auto", "scope", "injected"].some((key) => key in Object(fixture[1]))
  );
}

function testWith(fixtures: Fields, options?: TestOptions): AnyFunction & Fields {
  const automatic = Object.keys(fixtures).filter(
    (name) => hasOptions(fixtures[name]) && fixtures[name][1].auto,
  );
  const withFixtures = (body: AnyFunction) => async (context: Fields) => {
    // No function shows its source to a student's own tests, so those get every fixture.
    const wanted = setup.areStudentsTests ? Object.keys(fixtures) : namesWantedBy(body);
    await provide(fixtures, [...automatic, ...wanted], context);
    await body(context);
  };
  const hasFixtures = Object.keys(fixtures).length > 0;
  return chain(
    (title, own, body) => addTest(title, own, body && hasFixtures ? withFixtures(body) : body),
    options,
    {
      extend: (outer) => (more: Fields) => testWith({ ...fixtures, ...more }, outer),
    },
  );
}

/** Types are not checked when tests run, so any chain of these holds. */
const anyChain: AnyFunction = new Proxy(() => {}, {
  get: (_, key) => (key === "then" ? undefined : anyChain),
  apply: () => anyChain,
});

export const vitestModule = once(() => {
  const api = declarers(testWith({}));
  Object.assign(api, {
    suite: api.describe,
    onTestFinished,
    onTestFailed,
    expectTypeOf: anyChain,
    assertType: () => {},
  });
  return withLazy(api, {
    expect: vitestExpect,
    vi: viObject,
    vitest: viObject,
    chai: () => library("chai"),
    assert: () => library("chai").assert,
    should: () => library("chai").should,
  });
});

export const vitestCaller: Caller = {
  call: (attempt, { run, timeoutMs }) =>
    attempt.call(() => run(contextOf(attempt)), false, timeoutMs),
};
