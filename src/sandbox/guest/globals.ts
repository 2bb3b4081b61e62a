import { GLOBALS } from "../../platform/catalogue.js";
import { clone } from "../../values/clone.js";
import { createGenerator } from "../../values/random.js";
import { installClock } from "./clock.js";
import { loadPlatformModule } from "./modules.js";
import type { LoadRequest } from "./protocol.js";

/** Each holds memory outside the heap's limit, blocks, or tells the real time or when GC ran. */
const REMOVED = [
  "WebAssembly",
  "SharedArrayBuffer",
  "Atomics",
  "Intl",
  "Temporal",
  "WeakRef",
  "FinalizationRegistry",
];

const { random, restart } = createGenerator();
export const seedRandom = restart;

/** A resizable buffer takes its memory past the isolate's count, so none can be made. */
function fixBufferLengths(): void {
  const { construct } = Reflect;
  const FixedBuffer = new Proxy(ArrayBuffer, {
    construct: (target, args, newTarget) => construct(target, [args[0]], newTarget),
  });
  ArrayBuffer.prototype.constructor = FixedBuffer;
  globalThis.ArrayBuffer = FixedBuffer;
}

let isSourceHidden = false;
/** What this load's code has assigned to the globals that come from modules. */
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
  Object.defineProperty(Error, "prepareStackTrace", { get: () => undefined, set: () => undefined });
}

/** Each loads its module when it is first read. */
function offerModuleGlobals(): void {
  for (const [global, [module, name]] of Object.entries(GLOBALS)) {
    const load = (): unknown =>
      name ? loadPlatformModule(module)[name] : loadPlatformModule(module);
    Object.defineProperty(globalThis, global, {
      configurable: true,
      get: () => (global in assigned ? assigned[global] : load()),
      set: (value: unknown) => void (assigned[global] = value),
    });
  }
}

export function installGlobals(): void {
  for (const name of REMOVED) delete (globalThis as Record<string, unknown>)[name];
  fixBufferLengths();
  guardFunctionSource();
  refuseStackHook();
  installClock();
  offerModuleGlobals();
  Math.random = random;
  globalThis.structuredClone = clone;
}

/** Starts a load. */
export function resetGlobals({ hideSource }: LoadRequest): void {
  isSourceHidden = hideSource;
  assigned = Object.create(null);
  // RegExp.$1 and its kin hold the last match.
  /(?:)/.exec("");
}
