// vitest's `expect`, put together from its libraries.
import { countAssertions } from "./assertion-counts.js";
import { attempt, TestFailure } from "./attempt.js";
import { globalObject, library } from "./library.js";
import { once, type AnyFunction, type Fields } from "./session.js";
import { addSnapshotSerializer, snapshotMatchers } from "./snapshots.js";
import { afterEveryBody } from "./steps.js";
import { waitFor } from "./waiting.js";

/** Where the library notes the promises of a test's assertions, and its soft failures. */
const records = new WeakMap<object, { promises?: Promise<unknown>[] }>();

/** Gives every chain of members and calls to `end`, which is called with a way to repeat it. */
function recording(
  end: (replay: AnyFunction) => unknown,
  replay: AnyFunction = (start) => start,
): unknown {
  return new Proxy(
    {},
    {
      get: (_, key) =>
        key === "not"
          ? recording(end, (start) => replay(start).not)
          : (...args: unknown[]) => end((start) => replay(start)[key](...args)),
    },
  );
}

export const vitestExpect = once(() => {
  const chai = library("chai");
  const tools = library("vitest-expect");
  const plugins = [
    tools.JestExtend,
    tools.JestChaiExpect,
    tools.ChaiStyleAssertions,
    tools.JestAsymmetricMatchers,
  ];
  for (const plugin of plugins) chai.use(plugin);
  const expect = ((value: unknown, message?: string) => {
    expect.getState().assertionCalls++;
    if (!records.has(attempt)) records.set(attempt, {});
    const assertion = chai.expect(value, message);
    chai.util.flag(assertion, "vitest-test", records.get(attempt));
    return assertion;
  }) as AnyFunction & Fields;
  globalObject[tools.GLOBAL_EXPECT] = expect;
  Object.assign(expect, chai.expect, {
    assert: chai.assert,
    getState: () => tools.getState(expect as never),
    setState: (state: Fields) => tools.setState(state, expect as never),
    extend: (matchers: Fields) => (chai.expect as Fields).extend(expect, matchers),
    addEqualityTesters: tools.addCustomEqualityTesters,
    addSnapshotSerializer,
    assertions: (expectedAssertionsNumber: number) => expect.setState({ expectedAssertionsNumber }),
    hasAssertions: () => expect.setState({ isExpectingAssertions: true }),
    unreachable: (message = "this") => chai.assert.fail(`expected ${message} not to be reached`),
    soft: (...args: unknown[]) => expect(...args).withContext({ soft: true }),
    poll: (read: AnyFunction, options?: Fields) =>
      recording((replay) => {
        expect.getState().assertionCalls++;
        return waitFor(async () => void replay(chai.expect(await read())), options);
      }),
  });
  afterEveryBody.push(async (ended) => {
    const record: Fields = records.get(ended) ?? {};
    if (record.promises) await Promise.all(record.promises);
    const [soft] = (record.result?.errors ?? []) as Fields[];
    if (soft)
      throw Object.assign(new TestFailure(soft.message), {
        stack: soft.stack,
        expected: soft.expected,
        actual: soft.actual,
      });
  });
  expect.setState({});
  countAssertions(expect, " > ");
  expect.extend({ ...tools.customMatchers, ...snapshotMatchers(tools, false) });
  return expect;
});
