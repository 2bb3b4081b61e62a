import { intercept } from "./intercept.js";

/** Each load starts at 2026-01-01. Time jumps when a timer is due, and otherwise stands still. */
export const START_TIME = 1_767_225_600_000;
/**
 * Past this many readings in one call, each moves the clock by a millisecond. So a search that
 * runs until a deadline ends, after the same number of turns on every machine.
 */
const STILL_READINGS = 2_000;
/**
 * A reading counts as this many when a loop of the student's has turned since the last, as in a
 * search. Without one it is more likely that an adapter is making many short calls.
 */
const WEIGHT_IN_LOOP = 8;

let now = START_TIME;
let readings = 0;
let hasLooped = false;

export function readClock(): number {
  readings += hasLooped ? WEIGHT_IN_LOOP : 1;
  hasLooped = false;
  return readings > STILL_READINGS ? ++now : now;
}

export function noteLoopTurn(): void {
  hasLooped = true;
}

/** The time for the sandbox's own use, which does not count as a reading. */
export function currentTime(): number {
  return now;
}

/** Starts a call, or a draw within one. */
export function forgetReadings(): void {
  readings = 0;
  hasLooped = false;
}

export function jumpTo(time: number): void {
  if (time > now) now = time;
  forgetReadings();
}

export function resetClock(): void {
  now = START_TIME;
  forgetReadings();
}

export function installClock(): void {
  const RealDate = Date;
  const { construct } = Reflect;
  RealDate.now = { now: () => readClock() }.now;
  globalThis.Date = RealDate.prototype.constructor = intercept(RealDate, {
    apply: () => new RealDate(readClock()).toString(),
    construct: (target, args, newTarget) =>
      construct(target, args.length === 0 ? [readClock()] : args, newTarget),
  });
}
