// A frozen server or a stopped worker keeps its connection open, so only silence gives it away.
import type { Redis } from "ioredis";

/** Every worker keeps this key alive. */
const PULSE_KEY = "gradebox:pulse";
const PULSE_LIFETIME_SECONDS = 3;

export const SERVER_SILENCE_SECONDS = 10;

export function sendPulse(redis: Redis): Promise<unknown> {
  return redis.set(PULSE_KEY, "", "EX", PULSE_LIFETIME_SECONDS);
}

export async function hasPulse(redis: Redis): Promise<boolean> {
  return (await redis.exists(PULSE_KEY)) > 0;
}

/**
 * Calls `ask` each second, once the last call has been answered, and `onSilence` when none has been
 * for too long. It counts ticks and not time, so that a laptop's sleep is not taken for silence.
 */
export function keepAsking(ask: () => Promise<unknown>, onSilence: () => void): { stop(): void } {
  let isAsking = false;
  let silentSeconds = 0;
  const timer = setInterval(() => {
    if (++silentSeconds === SERVER_SILENCE_SECONDS) onSilence();
    if (isAsking) return;
    isAsking = true;
    void ask()
      .then(
        () => (silentSeconds = 0),
        // An error in place of an answer counts as silence.
        () => undefined,
      )
      .finally(() => (isAsking = false));
  }, 1000);
  return { stop: () => clearInterval(timer) };
}
