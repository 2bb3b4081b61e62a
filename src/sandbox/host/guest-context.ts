import type { CodeModule } from "../../source/bundle/modules.js";
import { GuestCell, Operation, type Question } from "../guest/protocol.js";
import { loadEngine, type Context, type Isolate, type Reference, type Script } from "./engine.js";
import { guestCells } from "./watch.js";

export type ScriptSource = Pick<CodeModule, "code" | "origin">;

/** It must not throw, as the engine would copy the error into the guest. */
export type Answerer = (question: Question, content: string) => string;

/** A context with the guest's runtime in it. No object of isolated-vm's ever goes in. */
export class GuestContext {
  /** Answers the guest, on behalf of the sandbox that has the context. */
  answerer: Answerer | undefined;
  readonly #context: Context;
  readonly #dispatch: Reference;
  readonly #slots = new WeakMap<ScriptSource, number>();
  #defined = 0;

  constructor(
    private readonly isolate: Isolate,
    runtime: Script,
    private readonly compile: (name: string, source: ScriptSource) => Script,
  ) {
    this.#context = isolate.createContextSync();
    this.#dispatch = runtime.runSync(this.#context, { reference: true });
    // In the guest a Callback is a plain function.
    const host = new (loadEngine().Callback)((message: unknown) => this.#answer(message));
    this.#dispatch.applySync(undefined, [Operation.Start, host, copyOf(guestCells.buffer)]);
  }

  /** True once the isolate has run out of memory. */
  get isGone(): boolean {
    return this.isolate.isDisposed;
  }

  /** Makes a module loadable without running it, and returns its slot. Throws the engine's SyntaxError. */
  define(name: string, source: ScriptSource): number {
    let slot = this.#slots.get(source);
    if (slot !== undefined) return slot;
    const factory = this.compile(name, source).runSync(this.#context, { reference: true });
    this.#slots.set(source, (slot = this.#defined++));
    const args = [Operation.Define, slot, factory.derefInto({ release: true })];
    this.#dispatch.applySync(undefined, args);
    return slot;
  }

  share(memory: SharedArrayBuffer): void {
    this.#dispatch.applySync(undefined, [Operation.Share, copyOf(memory)]);
  }

  /** May run the student's code, so the watchdog must be told first. `timeout` is in wall time. */
  dispatch(operation: Operation, argument: string | number, timeout?: number): unknown {
    if (timeout) return this.#dispatch.applySync(undefined, [operation, argument], { timeout });
    if (operation === Operation.Signal) {
      guestCells[GuestCell.Message] = argument as number;
      if (Object.is(guestCells[GuestCell.Message], argument)) return this.#dispatch.applySync();
    }
    return this.#dispatch.applySync(undefined, [operation, argument]);
  }

  /** Ends the last load, and says whether the context is as it was sealed. */
  unload(): boolean {
    try {
      return this.#dispatch.applySync(undefined, [Operation.Unload]) === 1;
    } catch {
      return false;
    }
  }

  release(): void {
    if (this.isGone) return;
    this.#dispatch.release();
    this.#context.release();
  }

  #answer(message: unknown): string {
    if (typeof message !== "string" || !this.answerer) return "";
    const end = message.indexOf("\n");
    return this.answerer(message.slice(0, end) as Question, message.slice(end + 1));
  }
}

/** The guest gets the memory of a buffer that the host made, and no wrapper. */
function copyOf(memory: SharedArrayBuffer): unknown {
  return new (loadEngine().ExternalCopy)(memory).copyInto({ release: true });
}
