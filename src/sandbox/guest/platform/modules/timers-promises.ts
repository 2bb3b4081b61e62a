import type { TimerOptions } from "node:timers";
import timers from "node:timers";
import { abortError } from "../errors.js";

type Start = (fire: () => void) => NodeJS.Timeout | NodeJS.Immediate;

function waitFor(
  start: Start,
  value: unknown,
  { signal, ref = true }: TimerOptions,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortError(signal);
    const timer = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    const abort = (): void => {
      timer[Symbol.dispose]();
      reject(abortError(signal!));
    };
    if (!ref) timer.unref();
    signal?.addEventListener("abort", abort);
  });
}

// Taken once, so that these stay real when a test replaces the callback forms.
const { setTimeout: startTimeout, setImmediate: startImmediate } = timers;

function setTimeout(wait?: number, value?: unknown, options: TimerOptions = {}): Promise<unknown> {
  return waitFor((fire) => startTimeout(fire, wait), value, options);
}

function setImmediate(value?: unknown, options: TimerOptions = {}): Promise<unknown> {
  return waitFor(startImmediate, value, options);
}

async function* setInterval(
  wait?: number,
  value?: unknown,
  { signal, ref = true }: TimerOptions = {},
): AsyncGenerator {
  let owed = 0;
  let wake: (() => void) | undefined;
  const timer = timers.setInterval(() => (owed++, wake?.()), wait);
  if (!ref) timer.unref();
  signal?.addEventListener("abort", () => (timer.close(), wake?.()));
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    timer.close();
  }
}

const scheduler = {
  wait: (wait: number, options?: TimerOptions) => setTimeout(wait, undefined, options),
  yield: () => setImmediate(),
};

export default { setTimeout, setImmediate, setInterval, scheduler };
