// What test files import from each runner, and what they find as globals.
import { jestCaller, jestExpect, jestModule, jestObject } from "./jest.js";
import { library } from "./library.js";
import { mochaCaller, mochaModule } from "./mocha.js";
import { nodeCaller, nodeTestModule } from "./node-test.js";
import type { Runner, RUNNER_MODULES } from "./protocol.js";
import { once, setup, withLazy, type AnyFunction, type Fields } from "./session.js";
import { beforeEveryTest, type Caller } from "./steps.js";
import { viObject } from "./vi.js";
import { vitestCaller, vitestModule } from "./vitest.js";

/** A plain object serves both `import chai from` and `import { expect } from`. */
const chai = once((): Fields => {
  const used = new Set<AnyFunction>();
  const api: Fields = {
    ...library("chai"),
    // As in chai 4, what a plugin adds, such as `chai.spy`, is found on the module.
    use(plugin: AnyFunction): Fields {
      if (!used.has(plugin)) plugin(api, api.util);
      used.add(plugin);
      return api;
    },
  };
  return api;
});

const MODULES: Record<(typeof RUNNER_MODULES)[number], () => Fields> = {
  vitest: vitestModule,
  "@jest/globals": jestModule,
  expect: () => Object.assign(jestExpect(), { expect: jestExpect() }),
  mocha: mochaModule,
  "node:test": nodeTestModule,
  chai,
  "chai/register-assert": () => (testGlobals().assert = chai().assert),
  "chai/register-expect": () => (testGlobals().expect = chai().expect),
  "chai/register-should": () => (testGlobals().should = chai().should()),
};

export function runnerModule(name: string): Fields {
  return MODULES[name as keyof typeof MODULES]();
}

export const testGlobals = once((): Fields => {
  const makers = {
    vitest: vitestModule,
    jest: jestModule,
    mocha: mochaModule,
    "node:test": nodeTestModule,
  };
  const api = makers[setup.runner]();
  return withLazy({}, Object.fromEntries(Object.keys(api).map((name) => [name, () => api[name]])));
});

export function callerOf(runner: Runner): Caller {
  return { vitest: vitestCaller, jest: jestCaller, mocha: mochaCaller, "node:test": nodeCaller }[
    runner
  ];
}

/** Acts on the settings. */
export function prepareRunner(): void {
  const { runner, settings } = setup;
  if (runner !== "jest" && runner !== "vitest") return;
  const mocks = runner === "jest" ? jestObject : viObject;
  if (settings.fakeTimers) mocks().useFakeTimers();
  beforeEveryTest.push(() => {
    if (settings.clearMocks) mocks().clearAllMocks();
    if (settings.resetMocks) mocks().resetAllMocks();
    if (settings.restoreMocks) mocks().restoreAllMocks();
  });
}
