import { readAsset } from "../installation.js";
import { loadEngine, type CodeCache, type Isolate, type Script } from "./engine.js";
import { GuestContext, type Source } from "./guest-context.js";

/** More than a check or a game has open at once. */
const MOST_SPARE_CONTEXTS = 4;

let runtime: Source | undefined;
/** What V8 made of the code that every isolate of this process runs. It holds nothing of a run. */
const codeCaches = new WeakMap<Source, CodeCache | undefined>();

/** One submission's isolate, with its scripts compiled once, and its contexts that are free. */
export class StudentIsolate {
  #isolate: Isolate | undefined;
  #scripts = new WeakMap<Source, Script>();
  #spares: GuestContext[] = [];

  constructor(private readonly memoryMb: number) {}

  /** The memory that it holds now. */
  get heapMb(): number {
    const isAlive = this.#isolate && !this.#isolate.isDisposed;
    const heap = isAlive ? this.#isolate!.getHeapStatisticsSync() : undefined;
    return heap ? (heap.total_heap_size + heap.externally_allocated_size) / 2 ** 20 : 0;
  }

  /** A sealed context, in which no earlier load has left anything. */
  takeContext(): GuestContext {
    // Evaluates to the guest's entry point, and leaves no global that leads to it.
    runtime ??= {
      code: `(function () {"use strict";${readAsset("guest.js")};return runtime.dispatch})()`,
    };
    const isolate = this.#start();
    const compile = (name: string, source: Source): Script => this.#compile(isolate, name, source);
    for (let spare; (spare = this.#spares.pop()); spare.release()) if (spare.unload()) return spare;
    return new GuestContext(isolate, compile("runtime", runtime), compile);
  }

  /** Its seal is checked when it is next wanted, which for the last use is never. */
  giveBack(context: GuestContext): void {
    if (context.isGone || this.#spares.length >= MOST_SPARE_CONTEXTS) context.release();
    else this.#spares.push(context);
  }

  dispose(): void {
    if (this.#isolate && !this.#isolate.isDisposed) this.#isolate.dispose();
  }

  /** Starts afresh if the last isolate ran out of memory. */
  #start(): Isolate {
    if (this.#isolate && !this.#isolate.isDisposed) return this.#isolate;
    this.#scripts = new WeakMap();
    this.#spares = [];
    return (this.#isolate = new (loadEngine().Isolate)({ memoryLimit: this.memoryMb }));
  }

  #compile(isolate: Isolate, filename: string, source: Source): Script {
    let script = this.#scripts.get(source);
    if (script) return script;
    const cachedData = codeCaches.get(source);
    const produceCachedData = !cachedData && !source.origin;
    script = isolate.compileScriptSync(source.code, {
      filename,
      lineOffset: -1,
      cachedData,
      produceCachedData,
    });
    if (produceCachedData)
      codeCaches.set(source, (script as { cachedData?: CodeCache }).cachedData);
    this.#scripts.set(source, script);
    return script;
  }
}
