// One run of a test with its hooks, or of the hooks around a group, and all that can fail it.
import type { Declared, HarnessReport } from "./protocol.js";
import { isObject, sandbox, setup, type AnyFunction } from "./session.js";
import type { TestGroup, Test } from "./tree.js";

const LONGEST_WAIT = 2 ** 31 - 1;
const USUAL_TIMEOUTS = { vitest: 5_000, jest: 5_000, mocha: 2_000, "node:test": 0 };
const RealPromise = Promise;

export function usualTimeout(): number {
  return setup.settings.timeoutMs ?? USUAL_TIMEOUTS[setup.runner];
}

/** A failure that the harness itself finds, and words. */
export class TestFailure extends Error {
  expected?: string;
  actual?: string;
}

/** The test's time ran out on the sandbox's clock, which moves only while nothing can run. */
export class TimedOut extends TestFailure {}

/** The test needs something that is not here, which the message names. */
export class Unavailable extends Error {}

export class TestAttempt {
  /** The first error is the one that is shown. */
  readonly errors: unknown[] = [];
  readonly subtests: (Declared & HarnessReport)[] = [];
  /** Run when the test and its hooks have ended, the last first. */
  readonly cleanUps: AnyFunction[] = [];
  isSkipped = false;
  /** A rejection that nothing handled, which explains a wait that never ends. */
  strayRejection: { error: unknown } | undefined;
  #interrupt: (() => void) | undefined;
  #restartTimer: ((ms: number) => void) | undefined;

  constructor(
    readonly group: TestGroup,
    readonly test?: Test,
  ) {}

  get hasEnded(): boolean {
    return this.isSkipped || this.errors.length > 0;
  }

  /** Also ends the wait for the function that is running. */
  fail(error: unknown): void {
    if (!this.isSkipped) this.errors.push(error);
    this.#interrupt?.();
  }

  /** Whatever is thrown from here on is the way out of the test, and no failure. */
  skip(): never {
    this.isSkipped = true;
    throw new Error("This test is skipped.");
  }

  setTimeout(ms: number): void {
    this.#restartTimer?.(ms);
  }

  /** Calls a test or a hook, and waits for its promise, or for `done` if it takes that. */
  call(
    start: (done: AnyFunction) => unknown,
    takesDone: boolean,
    timeoutMs?: number,
  ): Promise<unknown> {
    return new RealPromise((resolve) => {
      let timer: ReturnType<typeof sandbox.addTask> | undefined;
      let isOver = false;
      const end = (value?: unknown): void => {
        if (isOver) return;
        isOver = true;
        if (timer) sandbox.cancelTask(timer);
        this.#interrupt = this.#restartTimer = undefined;
        // Anything but a function to clean up with could be a thenable, and is not passed on.
        resolve(typeof value === "function" ? () => value() : undefined);
      };
      const fail = (error: unknown): void => (isOver ? undefined : this.fail(error));
      this.#interrupt = end;
      this.#restartTimer = (ms) => {
        if (timer) sandbox.cancelTask(timer);
        sandbox.allowTime(ms);
        const wait = ms > 0 && ms < LONGEST_WAIT ? ms : LONGEST_WAIT;
        const giveUp = (): void => fail(this.strayRejection?.error ?? timedOut(wait, takesDone));
        timer = sandbox.addTask("timer", giveUp, wait);
      };
      this.#restartTimer(timeoutMs ?? usualTimeout());
      let calls = 0;
      const done = (error?: unknown): void => {
        if (error) this.fail(error);
        else if (calls++ > 0) this.fail(new TestFailure("done() was called more than once."));
        else end();
      };
      try {
        const result = start(done);
        const isPromise = isObject(result) && typeof result.then === "function";
        if (takesDone && isPromise)
          this.fail(new TestFailure("The test both takes a done callback and returns a promise."));
        if (isPromise) new RealPromise((adopt) => adopt(result)).then(end, fail);
        else if (!takesDone) end(result);
      } catch (error) {
        this.fail(error);
      }
    });
  }
}

function timedOut(ms: number, takesDone: boolean): TimedOut {
  const what = takesDone ? "done() was not called" : "a promise did not settle";
  return new TimedOut(
    ms === LONGEST_WAIT
      ? `The test never ends: ${what}.`
      : `The test timed out: ${what} within ${ms} ms.`,
  );
}

/** The attempt that is running, or that ran last. */
export let attempt: TestAttempt;

export function makeCurrent(next: TestAttempt): TestAttempt {
  return (attempt = next);
}
