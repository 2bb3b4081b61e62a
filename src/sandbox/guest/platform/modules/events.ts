import EventEmitter from "events/events.js";
import { withMissing } from "gradebox:runtime";
import { abortError, nodeError, requireType } from "../errors.js";
import { inspect } from "../format.js";

type Listener = (...args: unknown[]) => void;
type Emitter = InstanceType<typeof EventEmitter>;
type AnyEmitter = Emitter | EventTarget;
type Options = { signal?: AbortSignal; close?: string[] };

const errorMonitor = Symbol("events.errorMonitor");
const { emit } = EventEmitter.prototype;

EventEmitter.prototype.emit = function (this: Emitter, name: string | symbol, ...args: unknown[]) {
  if (name === "error") {
    emit.call(this, errorMonitor, ...args);
    if (!(args[0] instanceof Error) && this.listenerCount(name) === 0) {
      const text = `Unhandled error. (${inspect(args[0])})`;
      throw Object.assign(nodeError(Error, "ERR_UNHANDLED_ERROR", text), { context: args[0] });
    }
  }
  return emit.call(this, name, ...args);
};

// The library's own error has neither Node's words nor its code.
for (const name of ["addListener", "once", "prependListener", "removeListener"] as const) {
  const method = EventEmitter.prototype[name];
  EventEmitter.prototype[name] = function (this: Emitter, event: string, listener: Listener) {
    requireType(listener, "listener", "function");
    return method.call(this, event, listener);
  };
}
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/** Returns the function that stops listening. */
function listen(source: AnyEmitter, name: string, listener: Listener): () => void {
  if ("on" in source) {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  source.addEventListener(name, listener);
  return () => source.removeEventListener(name, listener);
}

/** Listens for the event, and for the error or the abort that would end the wait for it. */
function watch(
  source: AnyEmitter,
  name: string,
  { signal }: Options,
  hear: Listener,
  fail: Listener,
): (() => void)[] {
  if (signal?.aborted) throw abortError(signal);
  const stops = [listen(source, name, hear)];
  if (name !== "error" && "on" in source) stops.push(listen(source, "error", fail));
  if (signal) stops.push(listen(signal, "abort", () => fail(abortError(signal))));
  return stops;
}

async function once(source: AnyEmitter, name: string, options: Options = {}): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const end = (settle: Listener, outcome: unknown): void => {
      for (const stop of stops) stop();
      settle(outcome);
    };
    const hear: Listener = (...args) => end(resolve, args);
    const stops = watch(source, name, options, hear, (error) => end(reject, error));
  });
}

function on(
  source: AnyEmitter,
  name: string,
  options: Options = {},
): AsyncIterableIterator<unknown[]> {
  type Step = IteratorResult<unknown[]> | Promise<never>;
  const DONE = { value: undefined, done: true } as const;
  const takers: ((step: Step) => void)[] = [];
  const heard: unknown[][] = [];
  let taken = 0;
  let failure: { error: unknown } | undefined;
  let isOver = false;

  function take(): Step | undefined {
    if (taken < heard.length) {
      const value = heard[taken++]!;
      if (taken === heard.length) taken = heard.length = 0;
      return { value, done: false };
    }
    if (!failure) return isOver ? DONE : undefined;
    const { error } = failure;
    failure = undefined;
    return Promise.reject(error);
  }

  function close(): void {
    isOver = true;
    for (const stop of stops) stop();
    for (const taker of takers.splice(0)) taker(take()!);
  }

  const hear: Listener = (...args) => {
    heard.push(args);
    takers.shift()?.(take()!);
  };
  const stops = watch(source, name, options, hear, (error) => {
    failure = { error };
    close();
  });
  for (const closing of options.close ?? []) stops.push(listen(source, closing, close));
  return {
    next() {
      const step = take();
      return step ? Promise.resolve(step) : new Promise((resolve) => takers.push(resolve));
    },
    async return() {
      close();
      return DONE;
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

Object.assign(EventEmitter, {
  on,
  once,
  errorMonitor,
  usingDomains: false,
  captureRejections: false,
  captureRejectionSymbol: Symbol.for("nodejs.rejection"),
  getEventListeners: (emitter: Emitter, name: string) => emitter.listeners(name),
  getMaxListeners: (emitter: Emitter) => emitter.getMaxListeners(),
  setMaxListeners(count: number, ...sources: AnyEmitter[]): void {
    if (sources.length === 0) EventEmitter.defaultMaxListeners = count;
    for (const source of sources) if ("on" in source) source.setMaxListeners(count);
  },
  addAbortListener(signal: AbortSignal, listener: Listener): Disposable {
    if (signal.aborted) void Promise.resolve().then(() => listener());
    return { [Symbol.dispose]: listen(signal, "abort", listener) };
  },
});

export default withMissing("events", EventEmitter, {
  "Use an EventEmitter.": "EventEmitterAsyncResource",
});
