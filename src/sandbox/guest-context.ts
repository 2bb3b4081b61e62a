import type { CodeModule } from "../bundle/bundle.js";
import { loadEngine, type Context, type Isolate, type Reference } from "./engine.js";
import { Operation } from "./guest/protocol.js";
import type { StudentIsolate } from "./student-isolate.js";

/** A context with the guest's runtime in it. No object of isolated-vm's ever goes in. */
export class GuestContext {
  readonly #isolate: Isolate;
  readonly #context: Context;
  readonly #dispatch: Reference;
  readonly #defined = new Set<CodeModule>();

  constructor(private readonly owner: StudentIsolate) {
    this.#isolate = owner.isolate;
    this.#context = this.#isolate.createContextSync();
    this.#dispatch = owner.runtime().runSync(this.#context, { reference: true });
  }

  /** True once the isolate has run out of memory. */
  get isGone(): boolean {
    return this.#isolate.isDisposed;
  }

  /** Makes a module loadable, without running it. Throws the engine's SyntaxError. */
  define(id: string, module: CodeModule): void {
    if (this.#defined.has(module)) return;
    const factory = this.owner.script(id, module).runSync(this.#context, { reference: true });
    this.#dispatch.applySync(undefined, [
      Operation.Define,
      id,
      factory.derefInto({ release: true }),
    ]);
    this.#defined.add(module);
  }

  /** Gives the guest a buffer that the host made. The guest gets the memory, and no wrapper. */
  share(memory: SharedArrayBuffer): void {
    const copy = new (loadEngine().ExternalCopy)(memory).copyInto({ release: true });
    this.#dispatch.applySync(undefined, [Operation.Share, copy]);
  }

  /** May run the student's code, so the watchdog must be told first. */
  dispatch(operation: Operation, argument: string | number): unknown {
    return this.#dispatch.applySync(undefined, [operation, argument]);
  }

  release(): void {
    if (this.isGone) return;
    this.#dispatch.release();
    this.#context.release();
  }
}
