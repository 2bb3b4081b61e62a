import { addTask, holdTask } from "gradebox:runtime";
import { nodeError } from "../errors.js";
import { CustomEvent, Event, EventTarget } from "../web/event-target.js";

const CODES: Record<string, number> = {
  InvalidCharacterError: 5,
  NotFoundError: 8,
  NotSupportedError: 9,
  InvalidStateError: 11,
  SyntaxError: 12,
  TypeMismatchError: 17,
  AbortError: 20,
  QuotaExceededError: 22,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: name, configurable: true });
  }

  get code(): number {
    return CODES[this.name] ?? 0;
  }
}

/** Only this module can make a signal, or abort one. */
const KEY = Symbol();
let abort: (signal: AbortSignal, reason: unknown) => void;

class AbortSignal extends EventTarget {
  #outcome: { reason: unknown } | undefined;
  #onabort: ((event: Event) => void) | null = null;
  readonly #callOnabort = (event: Event): void => this.#onabort?.(event);

  constructor(key?: symbol) {
    if (key !== KEY) throw nodeError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
    super();
  }

  static {
    abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (signal.#outcome) return;
      signal.#outcome = { reason };
      signal.dispatchEvent(new Event("abort"));
    };
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal(KEY);
    abort(signal, reason);
    return signal;
  }

  static timeout(wait: number): AbortSignal {
    const signal = new AbortSignal(KEY);
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    holdTask(
      addTask("timer", () => abort(signal, reason), wait >= 1 ? +wait : 1),
      false,
    );
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal(KEY);
    for (const source of sources) {
      if (source.aborted) abort(signal, source.reason);
      else source.addEventListener("abort", () => abort(signal, source.reason));
    }
    return signal;
  }

  get aborted(): boolean {
    return this.#outcome !== undefined;
  }

  get reason(): unknown {
    return this.#outcome?.reason;
  }

  get onabort(): ((event: Event) => void) | null {
    return this.#onabort;
  }

  set onabort(listener: ((event: Event) => void) | null) {
    this.#onabort = listener;
    this.addEventListener("abort", this.#callOnabort);
  }

  throwIfAborted(): void {
    if (this.#outcome) throw this.#outcome.reason;
  }
}

class AbortController {
  readonly #signal = new AbortSignal(KEY);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason?: unknown): void {
    abort(this.#signal, reason);
  }
}

export default { AbortController, AbortSignal, CustomEvent, DOMException, Event, EventTarget };
