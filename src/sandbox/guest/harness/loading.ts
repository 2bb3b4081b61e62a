// The harness's part in loading modules: what test files get, and what stands in for a module.
import { realPromise, trustMatcher, withShould } from "./distrust.js";
import { openedFor, unsealed, withOriginals } from "./guarded.js";
import {
  isAbsent,
  mockFor,
  noteLinks,
  prepareMocks,
  redirectToMock,
  moduleToken,
} from "./module-mocks.js";
import { assertForTests } from "./node-assert.js";
import { notice, unnoticed } from "./notices.js";
import { adaptConsole, noteProcess } from "./printing.js";
import { TEST_GLOBALS } from "./protocol.js";
import { runnerModule, testGlobals } from "./runners.js";
import { isObject, sandbox, setup, type AnyFunction, type Fields } from "./session.js";
import { guardModule, guardPackages, type LoadedModule } from "./shared-modules.js";
import { controlsOrSelf } from "./spy-controls.js";

const API = "harness:api ";
const ASSERT = "harness:assert ";

/** The links of test files, by which an import is known to be a test's. */
const testLinks = new WeakSet<object>();
/** The code of the test files that have run. */
const testSources: string[] = [];
const sourceOf = Function.prototype.toString;

export function isTestSource(source: string): boolean {
  return testSources.some((code) => code.includes(source));
}

/** `global.expect = …` in a setup file is for the tests alone. */
const globalForTests = new Proxy({} as Fields, {
  get: (_, key) => globalOwner(key)[key],
  set: (_, key, value) => Reflect.set(globalOwner(key), key, value),
  deleteProperty: (_, key) => Reflect.deleteProperty(globalOwner(key), key),
  defineProperty: (_, key, member) =>
    Reflect.defineProperty(globalOwner(key), key, { ...member, configurable: true }),
});

function globalOwner(key: PropertyKey): Fields {
  return TEST_GLOBALS.includes(key as string) ? testGlobals() : unsealed(globalThis);
}

function writable(owner: unknown): unknown {
  return owner === globalThis ? globalForTests : unsealed(owner);
}

/** A file that was not strict is run as if it were, but a refused assignment stays silent. */
function leniently(owner: unknown): unknown {
  const target = writable(owner);
  if (!isObject(target)) return target;
  return new Proxy(
    {},
    {
      get: (_, key) => target[key],
      set: (_, key, value) => (Reflect.set(target, key, value), true),
      deleteProperty: (_, key) => (Reflect.deleteProperty(target, key), true),
    },
  );
}

/** src/checks/suites/isolate/test-edits.ts puts the calls of these into test files. */
function toolsForTest(links: Record<string, string>): object {
  testLinks.add(links);
  noteLinks(links);
  return {
    globals: testGlobals(),
    spy: controlsOrSelf,
    should: withShould,
    matcher: trustMatcher,
    promise: realPromise,
    writable,
    leniently,
    openedFor,
    prepareMocks,
    module: (specifier: string) => moduleToken(specifier, links),
  };
}

export function installLoadHooks(): void {
  /** A package may change its own modules until the last of them has loaded. */
  const loadingPackages: LoadedModule[] = [];
  sandbox.registry.hooks = {
    redirect(id, specifier, links) {
      const target = redirectToMock(id, specifier);
      return testLinks.has(links) && target.startsWith("platform:assert")
        ? ASSERT + target
        : target;
    },
    supply(id) {
      if (id.startsWith(API)) return { exports: runnerModule(id.slice(API.length)) };
      return id.startsWith(ASSERT)
        ? { exports: assertForTests(id.slice(ASSERT.length)) }
        : mockFor(id);
    },
    around(id, instance, run) {
      const role = id.slice(0, id.indexOf(":"));
      const isOutermost = role === "package" && loadingPackages.push({ id, instance }) === 1;
      try {
        return role === "platform" ? withOriginals(run) : isOutermost ? unnoticed(run) : run();
      } catch (error) {
        if (isOutermost) notice("lacks", id.slice("package:".length));
        throw error;
      } finally {
        if (id === "platform:console") adaptConsole(instance.exports);
        if (id === "platform:process") noteProcess(instance.exports);
        if (role === "provided" || (role === "platform" && !isAbsent(id)))
          guardModule(instance.exports, role);
        if (isOutermost) guardPackages(loadingPackages.splice(0));
      }
    },
    toolsFor(id, links, factory: AnyFunction) {
      if (!id.startsWith("test:")) return undefined;
      if (!setup.areStudentsTests) testSources.push(Reflect.apply(sourceOf, factory, []));
      return toolsForTest(links);
    },
  };
}
