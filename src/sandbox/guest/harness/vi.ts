import { automock } from "./automock.js";
import { unsealed } from "./guarded.js";
import { library } from "./library.js";
import * as modules from "./module-mocks.js";
import { once, sandbox, setup, type AnyFunction, type Fields } from "./session.js";
import { onlyControls } from "./spy-controls.js";
import {
  areTimersFake,
  FAKEABLE,
  fakeClock,
  fakeDate,
  timerMethods,
  useFakeTimers,
} from "./timers.js";
import { waitFor, waitUntil } from "./waiting.js";

let hasMocks = false;
const spies = once((): Fields => ((hasMocks = true), library("vitest-spy")));

function imitation(name: unknown, callsThrough = false): unknown {
  hasMocks = true;
  return modules.mockWithoutFactory(name, (actual) =>
    modules.asEsModule(automock(sandbox.namespaceOf(actual), callsThrough)),
  );
}

function mock(name: unknown, factory?: AnyFunction | { spy?: boolean }): void {
  if (typeof factory !== "function")
    return modules.mockModule(name, () => imitation(name, factory?.spy));
  modules.mockModule(
    name,
    () => modules.asEsModule(factory(() => modules.importActual(name))),
    true,
  );
}

/** Sets members of one object, and can put them all back. */
function stubbing(owner: () => Fields): { stub: AnyFunction; restore: AnyFunction } {
  const originals = new Map<PropertyKey, unknown>();
  const put = (key: PropertyKey, value: unknown): boolean =>
    value === undefined ? Reflect.deleteProperty(owner(), key) : Reflect.set(owner(), key, value);
  return {
    stub(key: PropertyKey, value: unknown) {
      if (!originals.has(key)) originals.set(key, owner()[key]);
      put(key, value);
    },
    restore() {
      for (const [key, value] of originals) put(key, value);
      originals.clear();
    },
  };
}

export const viObject = once((): Fields => {
  const globals = stubbing(() => unsealed(globalThis));
  const variables = stubbing(() => process.env);
  const chained: Record<string, AnyFunction> = {
    ...{ mock, doMock: mock, unmock: modules.unmockModule, doUnmock: modules.unmockModule },
    ...{ stubGlobal: globals.stub, unstubAllGlobals: globals.restore },
    ...{ stubEnv: variables.stub, unstubAllEnvs: variables.restore },
    resetModules: modules.resetModules,
    clearAllMocks: () => hasMocks && spies().clearAllMocks(),
    resetAllMocks: () => hasMocks && spies().resetAllMocks(),
    restoreAllMocks: () => hasMocks && spies().restoreAllMocks(),
    setConfig: ({ testTimeout }) =>
      (setup.settings.timeoutMs = testTimeout ?? setup.settings.timeoutMs),
    resetConfig: () => {},
    useFakeTimers({
      toFake,
      now,
      loopLimit = 10_000,
      shouldAdvanceTime,
      advanceTimeDelta = 20,
    } = {}) {
      const usual = FAKEABLE.filter((name) => name !== "nextTick" && name !== "queueMicrotask");
      useFakeTimers({
        toFake: toFake ?? usual,
        now,
        loopLimit,
        advanceByMs: shouldAdvanceTime && advanceTimeDelta,
      });
    },
  };
  const vi: Fields = {
    ...timerMethods(() => {
      throw new Error("The timers are real. Call vi.useFakeTimers() first.");
    }),
    advanceTimersToNextFrame: () => fakeClock().runToFrame(),
    isFakeTimers: areTimersFake,
    getMockedSystemTime: fakeDate,
    fn: (implementation?: AnyFunction) => spies().fn(implementation),
    spyOn: (owner: object, ...rest: unknown[]) => spies().spyOn(unsealed(owner), ...rest),
    isMockFunction: (value: unknown) => onlyControls(value)._isMockFunction === true,
    mocked: (value: unknown) => value,
    mockObject: (value: unknown, options?: Fields) => (spies(), automock(value, options?.spy)),
    hoisted: (run: AnyFunction) => run(),
    defineHelper: (helper: AnyFunction) => helper,
    importActual: modules.importActual,
    importMock: async (name: unknown) => modules.mockedModule(name) ?? imitation(name),
    dynamicImportSettled: () =>
      new Promise<void>((resolve) => sandbox.addTask("immediate", resolve)),
    waitFor,
    waitUntil,
  };
  for (const [name, method] of Object.entries(chained))
    vi[name] = (...args: unknown[]) => (method(...args), vi);
  return vi;
});
