// Graders run without ever waiting, so a callback's promise must be read at once.
import { createContext, Script, type Context } from "node:vm";

export type Settlement = { isRejected: boolean; value: unknown };

// A reaction is queued in its handler's context, and this one runs its queue after every script.
const WATCH = `promise.then((value) => note(false, value), (value) => note(true, value))`;
let watcher: { context: Context; script: Script } | undefined;

/** How a promise has settled, or undefined if it has not. */
export function settledNow(promise: Promise<unknown>): Settlement | undefined {
  watcher ??= {
    context: createContext({}, { microtaskMode: "afterEvaluate" }),
    script: new Script(`(({ promise, note }) => ${WATCH})(globalThis)`),
  };
  let settled: Settlement | undefined;
  const note = (isRejected: boolean, value: unknown): void =>
    void (settled = { isRejected, value });
  watcher.script.runInContext(Object.assign(watcher.context, { promise, note }));
  return settled;
}
