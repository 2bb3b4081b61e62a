import * as distrust from "./distrust.js";
import { sandbox } from "./session.js";
import * as spyControls from "./spy-controls.js";
import { failing } from "./swallowed.js";

interface Libraries {
  chai: typeof import("./libraries/chai.js");
  "fake-timers": typeof import("./libraries/fake-timers.js");
  format: typeof import("./libraries/format.js");
  "jest-expect": typeof import("./libraries/jest-expect.js");
  "jest-mock": typeof import("./libraries/jest-mock.js");
  "vitest-expect": typeof import("./libraries/vitest-expect.js");
  "vitest-spy": typeof import("./libraries/vitest-spy.js");
}

type Maker = (module: object, require: (name: string) => unknown, guards: object) => void;

/** What the libraries take for the global object. They keep their state on it. */
export const globalObject: Record<PropertyKey, unknown> = {
  ...{ Array, Date, Error, Function, Map, Object, Promise, RegExp, Set, String, Symbol },
};

/** chai tells its plugins of new assertions by events. The real classes would take long to load. */
class PluginEvent {
  constructor(readonly type: string) {}
}
const listeners: [type: string, listener: (event: PluginEvent) => void][] = [];
const pluginEvents = {
  addEventListener: (...listener: (typeof listeners)[number]) => void listeners.push(listener),
  dispatchEvent(event: PluginEvent): void {
    for (const [type, listener] of listeners) if (type === event.type) listener(event);
  },
};

/** The matchers that suites for jest 29 call by a name which jest 30 lacks. */
const EARLIER_NAMES = new Map([
  ["toBeCalled", "toHaveBeenCalled"],
  ["toBeCalledTimes", "toHaveBeenCalledTimes"],
  ["toBeCalledWith", "toHaveBeenCalledWith"],
  ["lastCalledWith", "toHaveBeenLastCalledWith"],
  ["nthCalledWith", "toHaveBeenNthCalledWith"],
  ["toReturn", "toHaveReturned"],
  ["toReturnTimes", "toHaveReturnedTimes"],
  ["toReturnWith", "toHaveReturnedWith"],
  ["lastReturnedWith", "toHaveLastReturnedWith"],
  ["nthReturnedWith", "toHaveNthReturnedWith"],
  ["toThrowError", "toThrow"],
]);

/** build-harness.js puts the calls of these into the libraries. */
const guards = {
  ...distrust,
  ...spyControls,
  ...{ failing, globalObject, PluginEvent, pluginEvents, EARLIER_NAMES },
};
const loaded = new Map<string, unknown>();

function requireInLibrary(name: string): unknown {
  if (name === "chai") return library("chai");
  if (name === "util") return { promisify: { custom: Symbol.for("nodejs.util.promisify.custom") } };
  // The fake timers try for Node's modules, to fake those too. timers.ts sees to that.
  throw new Error(`A library cannot import ${name}.`);
}

export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  if (!loaded.has(name)) {
    const module = { exports: {} };
    const make = sandbox.registry.load(`harness:${name}`) as unknown as Maker;
    make(module, requireInLibrary, guards);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as Libraries[Name];
}
