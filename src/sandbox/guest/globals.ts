import { clone } from "../../values/clone.js";
import { createGenerator } from "../../values/random.js";
import { installClock } from "./clock.js";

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

export function installGlobals(): void {
  for (const name of REMOVED) delete (globalThis as Record<string, unknown>)[name];
  fixBufferLengths();
  installClock();
  Math.random = random;
  globalThis.structuredClone = clone;
}

const hiddenSource = (): string => "function () { [hidden] }";

/** Keeps a student from printing the source of the solution's code that stands in for theirs. */
export function hideFunctionSource(): void {
  Function.prototype.toString = hiddenSource;
}
