import { addTick, elapsedTime } from "gradebox:runtime";
import { wrongType } from "../errors.js";

type Listener = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };

interface Entry {
  listener: Listener;
  capture: boolean;
  once: boolean;
  isRemoved: boolean;
}

/** The parts of an event that its target changes, and that listeners may only read. */
const progress = new WeakMap<
  Event,
  { target: EventTarget; isRunning: boolean; isStopped: boolean }
>();

export class Event {
  readonly type: string;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly composed: boolean;
  readonly timeStamp = elapsedTime();
  readonly isTrusted = false;
  defaultPrevented = false;

  constructor(type: string, options: EventInit = {}) {
    this.type = `${type}`;
    this.bubbles = Boolean(options.bubbles);
    this.cancelable = Boolean(options.cancelable);
    this.composed = Boolean(options.composed);
  }

  get target(): EventTarget | null {
    return progress.get(this)?.target ?? null;
  }

  get currentTarget(): EventTarget | null {
    return progress.get(this)?.isRunning ? this.target : null;
  }

  preventDefault(): void {
    if (this.cancelable) this.defaultPrevented = true;
  }

  stopImmediatePropagation(): void {
    const state = progress.get(this);
    if (state) state.isStopped = true;
  }

  /** Targets have no parents in Node, so an event has nowhere further to go. */
  stopPropagation(): void {}
}

export class CustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, options: CustomEventInit = {}) {
    super(type, options);
    this.detail = options.detail ?? null;
  }
}

function optionsOf(given: AddEventListenerOptions | boolean | undefined): AddEventListenerOptions {
  return typeof given === "boolean" ? { capture: given } : (given ?? {});
}

export class EventTarget {
  readonly #entries = new Map<string, Entry[]>();

  #find(type: string, listener: Listener, capture: boolean): Entry | undefined {
    const entries = this.#entries.get(type);
    return entries?.find((entry) => entry.listener === listener && entry.capture === capture);
  }

  addEventListener(
    type: string,
    listener: Listener,
    options?: AddEventListenerOptions | boolean,
  ): void {
    const { capture = false, once = false, signal } = optionsOf(options);
    if (!listener || signal?.aborted || this.#find(type, listener, capture)) return;
    if (!this.#entries.has(type)) this.#entries.set(type, []);
    this.#entries.get(type)!.push({ listener, capture, once, isRemoved: false });
    signal?.addEventListener("abort", () => this.removeEventListener(type, listener, capture));
  }

  removeEventListener(
    type: string,
    listener: Listener,
    options?: EventListenerOptions | boolean,
  ): void {
    const entry = this.#find(type, listener, optionsOf(options).capture ?? false);
    if (!entry) return;
    entry.isRemoved = true;
    this.#entries.set(
      type,
      this.#entries.get(type)!.filter((other) => other !== entry),
    );
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) throw wrongType("event", "an instance of Event", event);
    const state = { target: this, isRunning: true, isStopped: false };
    progress.set(event, state);
    for (const { listener, capture, once, isRemoved } of [
      ...(this.#entries.get(event.type) ?? []),
    ]) {
      if (isRemoved || state.isStopped) continue;
      if (once) this.removeEventListener(event.type, listener, capture);
      try {
        if (typeof listener === "function") listener.call(this, event);
        else listener.handleEvent(event);
      } catch (error) {
        // As in Node, the other listeners still run, and the error is then uncaught.
        addTick(() => {
          throw error;
        });
      }
    }
    state.isRunning = false;
    return !event.defaultPrevented;
  }
}
