import { GLOBALS } from "../../base/node/catalogue.js";
import { LOOP } from "../../base/node/loop-watch.js";
import { installClock } from "./clock.js";
import { intercept } from "./intercept.js";
import { installLocale } from "./locale.js";
import { missingMessage } from "./missing.js";
import { loadPlatformModule } from "./modules.js";
import { observeWith } from "./observer.js";
import { noteProxies } from "./plain-data.js";
import { fill, requireFunction } from "./polyfills/define.js";
import { installPolyfills } from "./polyfills/index.js";
import type { LoadRequest } from "./protocol.js";
import { random } from "./random.js";
import { installWeakReferences } from "./weak-references.js";

/** Each holds memory outside the heap's limit, or tells the real time. */
const REMOVED = ["WebAssembly", "SharedArrayBuffer", "Temporal"];

/** On the memory that a game shares, these would block without using any CPU time. */
function refuseWaiting(): void {
  for (const name of ["wait", "waitAsync"]) {
    Reflect.set(Atomics, name, () => {
      throw new Error(missingMessage(`Atomics.${name}`, "Await a timer instead."));
    });
  }
}

/** A resizable buffer takes its memory past the isolate's count, so none can be made. */
function fixBufferLengths(): void {
  const { construct } = Reflect;
  const FixedBuffer = intercept(ArrayBuffer, {
    construct: (target, args, newTarget) => construct(target, [args[0]], newTarget),
  });
  ArrayBuffer.prototype.constructor = FixedBuffer;
  globalThis.ArrayBuffer = FixedBuffer;
}

let isSourceHidden = false;
let stackHook: ((error: Error, frames: NodeJS.CallSite[]) => string) | undefined;
/** The globals that come from modules, as this load's code has read or assigned them. */
let assigned: Record<string, unknown> = Object.create(null);

/** Keeps a student from printing the source of the solution's code that stands in for theirs. */
function guardFunctionSource(): void {
  const { apply } = Reflect;
  const original = Function.prototype.toString;
  Function.prototype.toString = {
    toString(this: unknown): string {
      return isSourceHidden ? "function () { [hidden] }" : apply(original, this, []);
    },
  }.toString;
}

/** The engine would hand this hook the functions on the stack, and call it whenever we read one. */
function refuseStackHook(): void {
  Object.defineProperty(Error, "prepareStackTrace", { get: () => stackHook, set: () => undefined });
}

/** For the test harness, until the next load. Students' code can read and call it. */
export function writeStacksWith(hook: typeof stackHook): void {
  stackHook = hook;
}

/** Each loads its module when it is first read. */
function offerModuleGlobals(): void {
  for (const [global, [module, name]] of Object.entries(GLOBALS)) {
    const load = (): unknown =>
      name ? loadPlatformModule(module)[name] : loadPlatformModule(module);
    Object.defineProperty(globalThis, global, {
      configurable: true,
      get: () => (global in assigned ? assigned[global] : (assigned[global] = load())),
      set: (value: unknown) => void (assigned[global] = value),
    });
  }
}

export function installGlobals(): void {
  for (const name of REMOVED) delete (globalThis as Record<string, unknown>)[name];
  noteProxies();
  fixBufferLengths();
  guardFunctionSource();
  refuseStackHook();
  refuseWaiting();
  installClock();
  installLocale();
  installWeakReferences();
  installPolyfills();
  offerModuleGlobals();
  Math.random = random;
  fill(globalThis, {
    global: globalThis,
    // A function that is made again from its source has left its module, and finds this one.
    [LOOP](): void {},
    queueMicrotask(run: () => void): void {
      requireFunction(run);
      void Promise.resolve().then(() => void run());
    },
  });
}

/** Starts a load. */
export function resetGlobals({ hideSource }: LoadRequest): void {
  isSourceHidden = hideSource;
  stackHook = undefined;
  observeWith(undefined);
  assigned = Object.create(null);
  // RegExp.$1 and its kin hold the last match.
  /(?:)/.exec("");
}
