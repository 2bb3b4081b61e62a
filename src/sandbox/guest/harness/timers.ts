// Fake timers. The library fakes a stand-in for the global object, from which they are copied.
import { unsealed } from "./guarded.js";
import { library } from "./library.js";
import { sandbox, setup, type AnyFunction, type Fields } from "./session.js";

const TIMERS =
  "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate".split(" ");
export const FAKEABLE = [...TIMERS, "Date", "performance", "hrtime", "nextTick", "queueMicrotask"];

const RealDate = Date;
const realGlobal = globalThis as Fields;
let installed: { clock: Fields; undoings: (() => void)[] } | undefined;
/** Only the date is faked, and it stands still. */
let isOnlyDate = false;

function platform(name: string): Fields {
  return sandbox.registry.load(`platform:${name}`);
}

/** A turn of the real loop, in which promises settle. It takes no time on the sandbox's clock. */
export function nextTurn(run: AnyFunction): object {
  return sandbox.addTask("immediate", run);
}

export interface FakeOptions {
  toFake: string[];
  now?: number | Date | string;
  loopLimit?: number;
  /** The fake clock moves by this much whenever the real one has. */
  advanceByMs?: number;
}

export function useFakeTimers({ toFake, now, loopLimit, advanceByMs }: FakeOptions): void {
  const start = new RealDate(now ?? Date.now()).getTime();
  useRealTimers();
  const real = { ...platform("timers") };
  const standIn: Fields = {
    ...Object.fromEntries(TIMERS.map((name) => [name, real[name]])),
    ...{ Date: RealDate, Promise, queueMicrotask },
    // The library waits with this between the steps of its async methods.
    setTimeout: (run: AnyFunction, ms?: number) => (ms ? real.setTimeout(run, ms) : nextTurn(run)),
    clearTimeout: () => {},
    process: { hrtime: Object.assign(() => [0, 0], { bigint: () => 0n }), nextTick: nextTurn },
  };
  const timers = library("fake-timers").withGlobal(standIn);
  const faked = toFake.filter((name) => FAKEABLE.includes(name) && name !== "performance");
  const clock = timers.install({
    now: start,
    loopLimit,
    toFake: faked as never,
    shouldClearNativeTimers: true,
  }) as Fields;
  const undoings: (() => void)[] = [];
  const replace = (owner: Fields, name: string, fake: unknown): void => {
    const original: unknown = owner[name];
    unsealed(owner)[name] = fake;
    undoings.push(() => (unsealed(owner)[name] = original));
  };
  for (const name of faked) {
    if (name in standIn.process) replace(process, name, standIn.process[name]);
    else replace(realGlobal, name, standIn[name]);
    if (TIMERS.includes(name)) replace(platform("timers"), name, standIn[name]);
  }
  if (setup.runner === "node:test" && faked.includes("setTimeout")) {
    const wait = (ms: number, value: unknown): Promise<unknown> =>
      new Promise((resolve) => clock.setTimeout(resolve, ms, value));
    replace(platform("timers/promises"), "setTimeout", wait);
  }
  if (toFake.includes("performance")) replace(performance, "now", () => clock.now - start);
  if (advanceByMs) {
    const interval: unknown = real.setInterval(() => clock.tick(advanceByMs), advanceByMs);
    undoings.push(() => real.clearInterval(interval));
  }
  installed = { clock, undoings };
}

export function useRealTimers(): void {
  for (const undo of installed?.undoings.toReversed() ?? []) undo();
  installed = undefined;
  isOnlyDate = false;
}

export function areTimersFake(): boolean {
  return installed !== undefined && !isOnlyDate;
}

export function fakeClock(): Fields {
  if (installed) return installed.clock;
  throw new Error("The timers are real. Turn fake timers on first.");
}

export function fakeDate(): Date | null {
  return installed ? new RealDate(installed.clock.now as number) : null;
}

export function setSystemTime(now: number | Date | string): void {
  if (installed) return void installed.clock.setSystemTime(new RealDate(now).getTime());
  useFakeTimers({ toFake: ["Date"], now });
  isOnlyDate = true;
}

/** The methods that `jest` and `vi` share. `whenReal` says what they do without fake timers. */
export function timerMethods(whenReal: () => void): Record<string, AnyFunction> {
  const methods: Record<string, (clock: Fields, amount?: number) => unknown> = {
    advanceTimersByTime: (clock, ms) => void clock.tick(ms),
    advanceTimersByTimeAsync: (clock, ms) => clock.tickAsync(ms),
    runAllTimers: (clock) => void clock.runAll(),
    runAllTimersAsync: (clock) => clock.runAllAsync(),
    runOnlyPendingTimers: (clock) => void clock.runToLast(),
    runOnlyPendingTimersAsync: (clock) => clock.runToLastAsync(),
    runAllTicks: (clock) => void clock.runMicrotasks(),
    advanceTimersToNextTimer(clock, steps = 1) {
      for (let left = steps; left > 0 && clock.countTimers() > 0; left--)
        void (clock.next(), clock.tick(0));
    },
    async advanceTimersToNextTimerAsync(clock, steps = 1) {
      for (let left = steps; left > 0 && clock.countTimers() > 0; left--) {
        await clock.nextAsync();
        await clock.tickAsync(0);
      }
    },
    getTimerCount: (clock) => clock.countTimers(),
  };
  const guarded = Object.entries(methods).map(([name, method]) => [
    name,
    (amount?: number) => (areTimersFake() ? method(fakeClock(), amount) : (whenReal(), 0)),
  ]);
  return {
    ...Object.fromEntries(guarded),
    clearAllTimers(): void {
      const now: unknown = installed?.clock.now;
      installed?.clock.reset();
      installed?.clock.setSystemTime(now);
    },
    useRealTimers,
    setSystemTime,
    getRealSystemTime: () => RealDate.now(),
  };
}
