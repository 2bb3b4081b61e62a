// Stack traces. A student's tests get none, as lines and depths tell implementations apart.
import { isObject, sandbox, setup } from "./session.js";

const FRAMES = 30;
const RealError = Error;
const { captureStackTrace } = Error;
const hidden = new WeakMap<object, string>();

export function hideStacks(): void {
  const { toString } = Error.prototype;
  const hook = (error: Error, frames: NodeJS.CallSite[]): string => {
    const own = frames.filter((frame) => frame.getFileName()?.startsWith("test:"));
    const lines = own.map(
      (at) => `${at.getFileName()}:${at.getLineNumber()}:${at.getColumnNumber()}`,
    );
    hidden.set(error, lines.join("\n"));
    return Reflect.apply(toString, error, []);
  };
  sandbox.writeStacksWith(Object.freeze(hook));
}

export function deepenStacks(): void {
  RealError.stackTraceLimit = FRAMES;
}

/** Reading it may run the student's code, and throw. */
export function stackOf(error: unknown): string {
  if (!isObject(error)) return "";
  const { stack } = error;
  if (setup.untrusted) return hidden.get(error) ?? "";
  return typeof stack === "string" ? stack : "";
}

export function currentStack(frames = FRAMES): string {
  const holder = {};
  RealError.stackTraceLimit = frames;
  captureStackTrace(holder, currentStack);
  deepenStacks();
  return stackOf(holder);
}
