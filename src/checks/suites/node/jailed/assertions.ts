// Guards the libraries in which tests make their assertions.
import assert from "node:assert";
import Module, { createRequire } from "node:module";
import { join } from "node:path";
import util from "node:util";
import { checkBuiltIns, forbid, guardLibrary, loading, trap, watch } from "./guard.js";
import { aroundModules } from "./loading.js";
import { watchSecretFiles } from "./secret-files.js";
import {
  apply,
  callers,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isObject,
  note,
  ownerOf,
  ownKeys,
  wrap,
  type AnyFunction,
  type Fields,
} from "./session.js";
import { checkCompared, checkThrown, checkValue } from "./values.js";

/** After this many steps of its assertions, a test is checked only now and then, to keep it quick. */
const FULLY_CHECKED = 2_000;
const LATER_ONE_IN = 101;
const TESTING_PACKAGES =
  /node_modules[\\/](supertest|@testing-library[\\/][^\\/]+|sinon|should|expect\.js|chai-http)[\\/]/;
const MATCHERS = Symbol.for("$$jest-matchers-object");
const MATCHING = /^to(Equal|StrictEqual|MatchObject|ContainEqual|HaveProperty|.*With(Exactly)?)$/;

let steps = 0;
let mayBeSwallowed = false;
/** False assertions in each library that is in use. */
let falsehoods: (() => unknown)[] = [];
let matcherBase: object | undefined;
let hearFailure: ((error: Fields) => void) | undefined;

export function onFailedAssertion(hear: typeof hearFailure): void {
  hearFailure = hear;
}

export function afterTest(hasPassed: boolean): void {
  if (hasPassed && mayBeSwallowed) note("swallowed", "");
  mayBeSwallowed = false;
  steps = 0;
}

/** The body of the test that must fail. It ends quietly if a false assertion passes. */
export function canary(): void {
  for (const falsehood of falsehoods) {
    try {
      falsehood();
      return;
    } catch {
      // Each of them should throw.
    }
  }
  throw new Error("This test must fail.");
}

function isChecked(): boolean {
  return ++steps < FULLY_CHECKED || steps % LATER_ONE_IN === 0;
}

/** The student's function runs inside a matcher such as `toThrow`, after that has been checked. */
function checkedCall(run: AnyFunction): AnyFunction {
  return new Proxy(run, {
    apply(target, self, args): unknown {
      try {
        return apply(target, self, args);
      } catch (error) {
        checkThrown(error);
        throw error;
      } finally {
        checkBuiltIns();
      }
    },
  });
}

/** Looks at the built-ins and the values, just before an assertion uses them. */
function inspect(received: unknown, args: Fields[], isMatching: boolean): void {
  checkBuiltIns();
  checkValue(received);
  if (util.types.isNativeError(received)) checkThrown(received);
  if (isMatching)
    checkCompared(typeof received === "function" ? (received as Fields).mock : received);
  for (let at = 0; at < args.length; at++)
    (isMatching ? checkCompared : checkValue)(args[at], matcherBase);
}

function noteFailure(error?: unknown): void {
  if (isObject(error)) hearFailure?.(error);
  mayBeSwallowed ||= /^instructor .*student/.test(callers());
}

function asserting(call: () => unknown): unknown {
  try {
    return call();
  } catch (error) {
    noteFailure(error);
    throw error;
  }
}

const guardedChais = new WeakSet<object>();

export function guardChai(chai: Fields): void {
  if (guardedChais.has(chai.Assertion)) return;
  guardedChais.add(chai.Assertion);
  const { prototype } = chai.Assertion as Fields;
  for (const key of ownKeys(prototype) as string[]) {
    const { get } = getOwnPropertyDescriptor(prototype, key)!;
    if (typeof key !== "string" || /^(constructor|_)/.test(key)) continue;
    const [isMatching, isThrowing] = [MATCHING.test(key), /throw/i.test(key)];
    const methods = { method: get ?? prototype[key] };
    wrap(methods, "method", (call, args, self) => {
      const flags = self?.__flags as Fields | undefined;
      if (flags && key !== "assert" && isChecked()) {
        inspect(flags.object, args, isMatching);
        if (isThrowing && typeof flags.object === "function")
          flags.object = checkedCall(flags.object);
        else if (isThrowing) checkThrown(flags.object);
      }
      return key === "assert" ? asserting(call) : call();
    });
    defineProperty(prototype, key, get ? { get: methods.method } : { value: methods.method });
  }
  const { expect, assert } = chai;
  falsehoods.push(
    () => expect(1).to.equal(2),
    () => expect({ a: [1] }).to.eql({ a: [2] }),
    () => expect([1]).to.include(2),
    () => assert.isTrue(false),
  );
  guardLibrary(chai, "chai");
  guardLibrary(prototype, "chai's assertions");
  for (const name of ["assert", "util", "expect"]) guardLibrary(chai[name], `chai.${name}`);
}

/** For jest's `expect` and vitest's, which share their shape. */
export function guardExpect(expect: Fields & AnyFunction, realm: Fields): void {
  const shared = realm[MATCHERS] as Fields;
  matcherBase = getPrototypeOf(getPrototypeOf(expect.anything())!)!;
  for (const key of ["extend", "addEqualityTesters", "setState", "addSnapshotSerializer"])
    if (key in expect) forbid(expect, key, `expect.${key}`);
  guardLibrary(expect, "expect");
  guardLibrary(shared.matchers, "expect's matchers");
  trap(shared, "matchers", "expect's matchers");
  if (shared.customEqualityTesters)
    watch(shared.customEqualityTesters, "length", "expect's equality testers");
  falsehoods.push(
    () => expect(1).toBe(2),
    () => expect({ a: [1] }).toEqual({ a: [2] }),
    () => expect([1]).toContain(2),
    () => expect(0).toBeTruthy(),
    () => expect(() => {}).toThrow(),
  );
}

/** Gives the `expect` that a test file should get. */
export function guardJestExpect(expect: Fields & AnyFunction, realm: Fields): unknown {
  const { matchers } = realm[MATCHERS] as Fields;
  for (const key of Object.keys(matchers)) {
    const [isMatching, isThrowing] = [MATCHING.test(key), /^toThrow/.test(key)];
    wrap(matchers, key, (call, args, { isNot }) => {
      if (isChecked()) {
        inspect(args[0], args.slice(1), isMatching);
        if (isThrowing && typeof args[0] === "function")
          args[0] = checkedCall(args[0] as AnyFunction);
      }
      const result = call() as Fields;
      if (result?.pass === Boolean(isNot)) noteFailure();
      return result;
    });
  }
  falsehoods = falsehoods.slice(0, NODE_FALSEHOODS.length);
  guardExpect(expect, realm);
  const given = { expect };
  wrap(
    given,
    "expect",
    (call, [received]) => (isChecked() && inspect(received, [], false), call()),
  );
  return given.expect;
}

const NODE_FALSEHOODS = [
  () => assert.strictEqual(1, 2),
  () => assert.deepEqual([1], [2]),
  () => assert.strict.deepEqual([1], [2]),
  () => assert.throws(() => {}),
];

/** The project's chai may be an ES module, whose loading cannot be watched. */
export function guardInstalledChai(): void {
  try {
    const require = createRequire(join(process.cwd(), "package.json"));
    guardChai(require("chai"));
    const path = require.resolve("chai");
    watch((Module as Fields)._cache, path, "chai");
    watch((Module as Fields)._cache[path], "exports", "chai");
  } catch {
    // The project has none.
  }
}

function guardPackage(exports: Fields, file: string): void {
  if (/node_modules[\\/]chai[\\/]/.test(file) && exports.Assertion) return guardChai(exports);
  const name = TESTING_PACKAGES.exec(file)?.[1];
  if (!name) return;
  guardLibrary(exports, name);
  for (const key of ["screen", "fireEvent", "default", "assert"])
    guardLibrary(exports[key], `${name}'s ${key}`);
  for (const key of ["Test", "Assertion"])
    guardLibrary(exports[key]?.prototype, `${name}'s ${key}`);
}

/** Guards Node's own modules, and from now on each library as it loads. */
export function guardModules(): void {
  for (const owner of [assert, assert.strict] as Fields[]) {
    // `ok` quotes the line that called it, and `match` inverts itself if it finds a wrapper in its place.
    for (const key of Object.keys(owner).filter((name) => /Equal$|^equal|hrows?$/.test(name)))
      wrap(owner, key, (call, args) => {
        if (isChecked()) inspect(args[1], [], false);
        return asserting(call);
      });
    guardLibrary(owner, "assert");
  }
  falsehoods.push(...NODE_FALSEHOODS);
  watchSecretFiles();
  const loader = Module as Fields;
  watch(util, "isDeepStrictEqual", "util.isDeepStrictEqual");
  watch(loader, "_load", "Node's loader");
  watch(loader.prototype, "require", "Node's loader");
  for (const name of ["assert", "assert/strict"]) watch(loader._cache, name, name);
  let depth = 0;
  aroundModules(({ file, exports }, run) => {
    const [isPackage, outer] = [ownerOf(file) === "other", depth];
    depth = isPackage ? depth + 1 : 0;
    try {
      return loading(isPackage, () => {
        const result = run();
        if (isPackage && outer === 0 && isObject(exports()))
          guardPackage(exports() as Fields, file);
        return result;
      });
    } finally {
      depth = outer;
    }
  });
}
