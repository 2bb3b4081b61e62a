// `mock` of node:test.
import { unsealed } from "./guarded.js";
import { asEsModule, mockModule, unmockModule } from "./module-mocks.js";
import { isObject, type AnyFunction, type Fields } from "./session.js";
import { addControls } from "./spy-controls.js";
import { FAKEABLE, fakeClock, useFakeTimers, useRealTimers } from "./timers.js";

function makeSpy(
  original: AnyFunction,
  first: AnyFunction,
  times: number,
  undo?: () => void,
): AnyFunction {
  let [implementation, calls] = [first, [] as Fields[]];
  const single = new Map<number, AnyFunction>();
  const restore = (): void => (undo ? undo() : void (implementation = original));
  function call(receiver: unknown, args: unknown[], target?: AnyFunction): unknown {
    const run = single.get(calls.length) ?? implementation;
    single.delete(calls.length);
    if (calls.length + 1 === times) restore();
    const record: Fields = {
      arguments: args,
      error: undefined,
      result: undefined,
      target,
      this: receiver,
    };
    try {
      record.result = target
        ? Reflect.construct(run, args, target)
        : Reflect.apply(run, receiver, args);
      if (target) record.this = record.result;
      return record.result;
    } catch (error) {
      throw (record.error = error);
    } finally {
      calls.push(record);
    }
  }
  const spy = new Proxy(original, {
    apply: (_, receiver, args) => call(receiver, args),
    construct: (target, args) => call(undefined, args, target) as object,
  });
  addControls(spy).mock = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    resetCalls: () => void (calls = []),
    mockImplementation: (next: AnyFunction) => void (implementation = next),
    mockImplementationOnce: (next: AnyFunction, at = calls.length) => void single.set(at, next),
    restore,
  };
  return spy;
}

function findMember(owner: object | null, name: PropertyKey): PropertyDescriptor | undefined {
  if (owner === null) return undefined;
  return (
    Object.getOwnPropertyDescriptor(unsealed(owner), name) ??
    findMember(Object.getPrototypeOf(owner), name)
  );
}

/** Splits arguments into the functions and the options that follow them. */
function partsOf(args: unknown[]): [AnyFunction[], Fields] {
  const functions = args.filter((each) => typeof each === "function") as AnyFunction[];
  return [functions, args.find((each) => typeof each === "object" && isObject(each)) ?? {}];
}

function timersTracker(undoings: (() => void)[]): Fields {
  return {
    enable(given: Fields = {}): void {
      const { apis = ["setTimeout", "setInterval", "setImmediate", "Date"], now = 0 } =
        Array.isArray(given) ? { apis: given } : given;
      useFakeTimers({
        toFake: FAKEABLE.filter((name) => apis.includes(name.replace("clear", "set"))),
        now,
      });
      undoings.push(useRealTimers);
    },
    tick: (ms = 1) => void fakeClock().tick(ms),
    runAll: () => void fakeClock().runToLast(),
    setTime: (now: number) => void fakeClock().setSystemTime(now),
    reset: useRealTimers,
  };
}

export function mockTracker(): Fields {
  const undoings: (() => void)[] = [];
  function method(owner: object, name: PropertyKey, ...rest: unknown[]): AnyFunction {
    const [[implementation], { getter, setter, times }] = partsOf(rest);
    const member = findMember(owner, name) ?? {};
    const part = getter ? "get" : setter ? "set" : "value";
    const original: unknown = member[part];
    if (typeof original !== "function")
      throw new TypeError(`${String(name)} is not a method, so it cannot be mocked.`);
    const put = (value: unknown): void =>
      void Object.defineProperty(unsealed(owner), name, {
        ...member,
        configurable: true,
        [part]: value,
      });
    const spy = makeSpy(
      original as AnyFunction,
      implementation ?? (original as AnyFunction),
      times,
      () => put(original),
    );
    put(spy);
    undoings.push(() => put(original));
    return spy;
  }
  const restoreAll = (): void => undoings.toReversed().forEach((undo) => undo());
  const accessor =
    (kind: string) =>
    (owner: object, name: PropertyKey, ...rest: unknown[]) =>
      method(owner, name, { ...partsOf(rest)[1], [kind]: true }, ...rest);
  return {
    fn(...args: unknown[]): AnyFunction {
      const [[original = function () {}, implementation = original], { times }] = partsOf(
        args[0] === undefined ? [function () {}, ...args] : args,
      );
      const spy = makeSpy(original, implementation, times);
      undoings.push(addControls(spy).mock.restore);
      return spy;
    },
    method,
    getter: accessor("getter"),
    setter: accessor("setter"),
    module(name: unknown, { namedExports, defaultExport, exports }: Fields = {}): Fields {
      mockModule(name, () => asEsModule({ default: defaultExport, ...namedExports, ...exports }));
      undoings.push(() => unmockModule(name));
      return { restore: undoings.at(-1) };
    },
    timers: timersTracker(undoings),
    restoreAll,
    reset: () => void (restoreAll(), (undoings.length = 0)),
  };
}
