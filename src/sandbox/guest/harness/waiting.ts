// `vi.waitFor` and its kin, which try again until a time has passed on the sandbox's clock.
import { TestFailure } from "./attempt.js";
import { sandbox, type AnyFunction, type Fields } from "./session.js";
import { areTimersFake, fakeClock } from "./timers.js";

function settingsOf(given: Fields | number = {}): { timeout: number; interval: number } {
  return {
    timeout: 1_000,
    interval: 50,
    ...(typeof given === "number" ? { timeout: given } : given),
  };
}

async function pause(ms: number): Promise<void> {
  await new Promise<void>((resolve) => sandbox.addTask("timer", resolve, ms));
  if (areTimersFake()) fakeClock().tick(ms);
}

export async function waitFor(check: AnyFunction, options?: Fields | number): Promise<unknown> {
  const { timeout, interval } = settingsOf(options);
  for (let waited = 0; ; waited += interval || 1) {
    try {
      return await check();
    } catch (error) {
      if (waited >= timeout) throw error;
    }
    await pause(interval);
  }
}

export async function waitUntil(check: AnyFunction, options?: Fields | number): Promise<unknown> {
  const { timeout, interval } = settingsOf(options);
  for (let waited = 0; waited <= timeout; waited += interval || 1) {
    const result: unknown = await check();
    if (result) return result;
    await pause(interval);
  }
  throw new TestFailure(`What the test waits for did not happen within ${timeout} ms.`);
}
