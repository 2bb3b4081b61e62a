import type { BundledModule, CodeModule } from "../bundle/bundle.js";
import { LENT_PARAMETER } from "../bundle/stand-ins.js";
import { readAsset } from "../installation.js";
import { loadEngine, type Isolate, type Script } from "./engine.js";
import { MEMORY_MB } from "./limits.js";

let runtimeSource: string | undefined;

/** One submission's isolate, with its scripts compiled once for all its contexts. */
export class StudentIsolate {
  #isolate: Isolate | undefined;
  #runtime: Script | undefined;
  #scripts = new Map<BundledModule, Script>();

  /** Starts afresh if the last isolate ran out of memory. */
  get isolate(): Isolate {
    if (this.#isolate && !this.#isolate.isDisposed) return this.#isolate;
    this.#runtime = undefined;
    this.#scripts.clear();
    return (this.#isolate = new (loadEngine().Isolate)({ memoryLimit: MEMORY_MB }));
  }

  /** Evaluates to the guest's entry point, and leaves no global that leads to it. */
  runtime(): Script {
    runtimeSource ??= `(function () {"use strict";${readAsset("guest.js")};return runtime.dispatch})()`;
    const { isolate } = this;
    return (this.#runtime ??= isolate.compileScriptSync(runtimeSource, { filename: "runtime" }));
  }

  /** Evaluates to the module's factory, without running it. */
  script(id: string, module: CodeModule): Script {
    const { isolate } = this;
    let script = this.#scripts.get(module);
    if (!script) {
      const code = module.code.replace(/^#!.*/, "");
      const source = `(function (exports, require, module, ${LENT_PARAMETER}) {\n${code}\n})`;
      script = isolate.compileScriptSync(source, { filename: id, lineOffset: -1 });
      this.#scripts.set(module, script);
    }
    return script;
  }

  dispose(): void {
    if (this.#isolate && !this.#isolate.isDisposed) this.#isolate.dispose();
  }
}
