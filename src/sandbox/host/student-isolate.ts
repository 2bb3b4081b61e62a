import { readAsset } from "../../base/installation.js";
import { loadEngine, type CodeCache, type Isolate, type Script } from "./engine.js";
import { GuestContext, type ScriptSource } from "./guest-context.js";

/** More contexts than a check or a game has open at once. */
const MOST_SPARE_CONTEXTS = 4;

let runtime: ScriptSource | undefined;
/** V8's bytecode for what every isolate of this process runs. It holds nothing of any run. */
const codeCaches = new WeakMap<ScriptSource, { data?: CodeCache; uses: number }>();

/** One submission's isolate, with its scripts compiled once, and its contexts that are free. */
export class StudentIsolate {
  #isolate: Isolate | undefined;
  #scripts = new WeakMap<ScriptSource, Script>();
  /** Shared code whose cache is to be made when this isolate has run it. */
  #toCache = new Map<ScriptSource, string>();
  #spares: GuestContext[] = [];
  #larger: StudentIsolate | undefined;
  #taken = 0;
  #hasOverrun = false;

  constructor(readonly memoryMb: number) {}

  /** This isolate, or a second one of the same submission's if that is too small. Neither starts unless used. */
  withAtLeast(memoryMb: number): StudentIsolate {
    return memoryMb <= this.memoryMb ? this : (this.#larger ??= new StudentIsolate(memoryMb));
  }

  /** The memory that it holds now. */
  get heapMb(): number {
    const isAlive = this.#isolate && !this.#isolate.isDisposed;
    const heap = isAlive ? this.#isolate!.getHeapStatisticsSync() : undefined;
    const own = heap ? (heap.total_heap_size + heap.externally_allocated_size) / 2 ** 20 : 0;
    return own + (this.#larger?.heapMb ?? 0);
  }

  /** A sealed context, in which no earlier load has left anything. */
  takeContext(): GuestContext {
    const context = this.#freeContext();
    this.#taken++;
    return context;
  }

  /**
   * Keeps a context for reuse. Its seal is checked only when it is taken again. Code that overran may
   * have left the runtime midway and the heap nearly full, so later code gets a new isolate.
   */
  giveBack(context: GuestContext, hasOverrun: boolean): void {
    if (hasOverrun || context.isGone || this.#spares.length >= MOST_SPARE_CONTEXTS)
      context.release();
    else this.#spares.push(context);
    this.#hasOverrun ||= hasOverrun;
    if (--this.#taken > 0 || !this.#hasOverrun) return;
    this.#hasOverrun = false;
    if (!this.#isolate!.isDisposed) this.#isolate!.dispose();
  }

  #freeContext(): GuestContext {
    // Evaluates to the guest's entry point, and leaves no global that leads to it.
    runtime ??= {
      code: `(function () {"use strict";${readAsset("guest.js")};return runtime.dispatch})()`,
    };
    const isolate = this.#start();
    const compile = (name: string, source: ScriptSource): Script =>
      this.#compile(isolate, name, source);
    for (let spare; (spare = this.#spares.pop()); spare.release()) if (spare.unload()) return spare;
    return new GuestContext(isolate, compile("runtime", runtime), compile);
  }

  /** Passes on what it has compiled of the shared code, to the isolates that come after it. */
  shareCode(): void {
    this.#larger?.shareCode();
    if (this.#toCache.size === 0 || !this.#isolate || this.#isolate.isDisposed) return;
    // Compiling a text again finds its first compilation, with every function called since.
    for (const [source, filename] of this.heapMb < this.memoryMb / 2 ? this.#toCache : []) {
      const options = { filename, lineOffset: -1, produceCachedData: true };
      const script = this.#isolate.compileScriptSync(source.code, options);
      codeCaches.get(source)!.data = (script as { cachedData?: CodeCache }).cachedData;
    }
    this.#toCache.clear();
  }

  dispose(): void {
    this.#larger?.dispose();
    this.shareCode();
    if (this.#isolate && !this.#isolate.isDisposed) this.#isolate.dispose();
  }

  /** Starts afresh if the last isolate overran. */
  #start(): Isolate {
    if (this.#isolate && !this.#isolate.isDisposed) return this.#isolate;
    this.#scripts = new WeakMap();
    this.#toCache.clear();
    this.#spares = [];
    return (this.#isolate = new (loadEngine().Isolate)({ memoryLimit: this.memoryMb }));
  }

  #compile(isolate: Isolate, filename: string, source: ScriptSource): Script {
    let script = this.#scripts.get(source);
    if (script) return script;
    const cache = codeCaches.get(source) ?? { uses: 0 };
    script = isolate.compileScriptSync(source.code, {
      filename,
      lineOffset: -1,
      cachedData: cache.data,
    });
    // Made anew at the 1st, 2nd, 4th… use, since the first student may have run little of it.
    if (!source.origin && (++cache.uses & (cache.uses - 1)) === 0) {
      codeCaches.set(source, cache);
      this.#toCache.set(source, filename);
    }
    this.#scripts.set(source, script);
    return script;
  }
}
