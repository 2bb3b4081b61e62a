import { countAssertions } from "./assertion-counts.js";
import { declarers } from "./declaring.js";
import { unsealed } from "./guarded.js";
import { globalObject, library } from "./library.js";
import * as modules from "./module-mocks.js";
import { once, setup, withLazy, type AnyFunction, type Fields } from "./session.js";
import { addSnapshotSerializer, snapshotMatchers } from "./snapshots.js";
import { onlyControls } from "./spy-controls.js";
import { callWithDone, type Caller } from "./steps.js";
import { FAKEABLE, timerMethods, useFakeTimers } from "./timers.js";
import { root } from "./tree.js";

export const jestExpect = once(() => {
  const tools = library("jest-expect");
  const expect = tools.expect as unknown as AnyFunction & Fields;
  expect.extend(snapshotMatchers(tools, true));
  countAssertions(expect, " ");
  return Object.assign(expect, { addSnapshotSerializer });
});

let hasMocks = false;
const mocker = once((): Fields => {
  hasMocks = true;
  return new (library("jest-mock").ModuleMocker)(globalObject as never);
});

function imitate(actual: unknown): unknown {
  return mocker().generateFromMetadata(mocker().getMetadata(actual));
}

function mock(name: unknown, factory?: () => unknown): void {
  modules.mockModule(name, factory ?? (() => modules.mockWithoutFactory(name, imitate)));
}

function isolateModules(run: AnyFunction): void {
  const undo = modules.resetModules();
  try {
    run();
  } finally {
    undo();
  }
}

/** Each of these gives `jest` back, so that calls can be chained. */
const CHAINED: Record<string, AnyFunction> = {
  ...{ mock, doMock: mock, isolateModules },
  ...{
    unmock: modules.unmockModule,
    dontMock: modules.unmockModule,
    deepUnmock: modules.unmockModule,
  },
  unstable_mockModule: (name, factory) =>
    modules.mockModule(name, () => modules.asEsModule(factory()), true),
  setMock: (name, exports) => mock(name, () => exports),
  resetModules: modules.resetModules,
  clearAllMocks: () => hasMocks && mocker().clearAllMocks(),
  resetAllMocks: () => hasMocks && mocker().resetAllMocks(),
  restoreAllMocks: () => hasMocks && mocker().restoreAllMocks(),
  setTimeout: (ms) => (setup.settings.timeoutMs = ms),
  retryTimes: (times) => (root.options.retries = times),
  disableAutomock: () => {},
  useFakeTimers(given?: Fields | string) {
    const {
      doNotFake = [],
      now,
      timerLimit = 100_000,
      advanceTimers,
      legacyFakeTimers,
    } = Object(given) as Fields;
    const kept =
      legacyFakeTimers || given === "legacy" ? ["Date", "performance", "hrtime"] : doNotFake;
    const toFake = FAKEABLE.filter((name) => !kept.includes(name));
    useFakeTimers({
      toFake,
      now,
      loopLimit: timerLimit,
      advanceByMs: advanceTimers === true ? 20 : advanceTimers,
    });
  },
};

export const jestObject = once((): Fields => {
  const jest: Fields = {
    // Without fake timers, jest only warns.
    ...timerMethods(() => {}),
    now: () => Date.now(),
    fn: (implementation?: AnyFunction) => mocker().fn(implementation),
    spyOn: (owner: object, ...rest: unknown[]) => mocker().spyOn(unsealed(owner), ...rest),
    replaceProperty: (owner: object, ...rest: unknown[]) =>
      mocker().replaceProperty(unsealed(owner), ...rest),
    isMockFunction: (value: unknown) => onlyControls(value)._isMockFunction === true,
    mocked: (value: unknown) => value,
    requireActual: modules.actualModule,
    requireMock: (name: unknown) =>
      modules.mockedModule(name) ?? modules.mockWithoutFactory(name, imitate),
    createMockFromModule: (name: unknown) => imitate(modules.actualModule(name)),
    genMockFromModule: (name: unknown) => imitate(modules.actualModule(name)),
    async isolateModulesAsync(run: AnyFunction): Promise<void> {
      const undo = modules.resetModules();
      await Promise.resolve().then(run).finally(undo);
    },
  };
  for (const [name, method] of Object.entries(CHAINED))
    jest[name] = (...args: unknown[]) => (method(...args), jest);
  return jest;
});

export const jestModule = once(() =>
  withLazy(declarers(), { expect: jestExpect, jest: jestObject }),
);

export const jestCaller: Caller = {
  call: (attempt, hook) => callWithDone(attempt, hook, root.context),
};
