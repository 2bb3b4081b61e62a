// Stack traces. A student's tests get none, as lines and depths tell implementations apart.
import { isObject, sandbox, setup } from "./session.js";

const FRAMES = 30;
const RealError = Error;
const { captureStackTrace } = Error;
const hidden = new WeakMap<object, string>();
let usualHook: Parameters<typeof sandbox.writeStacksWith>[0];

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
  sandbox.writeStacksWith((usualHook = Object.freeze(hook)));
}

export function deepenStacks(): void {
  RealError.stackTraceLimit = FRAMES;
}

/** Reading it may run the student's code, and throw. */
export function stackOf(error: unknown): string {
  if (!isObject(error)) return "";
  const { stack } = error;
  if (setup.areStudentsTests) return hidden.get(error) ?? "";
  return typeof stack === "string" ? stack : "";
}

export function currentStack(frames = FRAMES): string {
  const holder = {};
  RealError.stackTraceLimit = frames;
  captureStackTrace(holder, currentStack);
  deepenStacks();
  return stackOf(holder);
}

/** The frames as the engine has them. Their text would not do, as code can give itself any name there. */
export function currentFrames(): NodeJS.CallSite[] {
  let frames: NodeJS.CallSite[] = [];
  const holder = Object.create(null) as { stack?: string };
  sandbox.writeStacksWith((_, given) => ((frames = given), ""));
  try {
    Reflect.set(RealError, "stackTraceLimit", FRAMES);
    captureStackTrace(holder, currentFrames);
    void holder.stack;
  } finally {
    sandbox.writeStacksWith(usualHook);
  }
  return frames;
}
