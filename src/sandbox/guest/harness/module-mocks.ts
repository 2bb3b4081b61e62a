// `jest.mock`, `vi.mock` and `mock.module`: what an import gets in place of a module.
import { absentName, builtInName } from "../../../base/node/catalogue.js";
import { withOriginals } from "./guarded.js";
import { unnoticed } from "./notices.js";
import { isObject, sandbox, setup, type Fields } from "./session.js";

const MOCK = "harness:mock ";
const HOLLOW = "harness:hollow";

interface Mock {
  make(): unknown;
  /** Its promise is awaited before the imports that wait for it. */
  mayBeAsync: boolean;
  made?: { exports: Fields };
}

/** By a module's id, or by the name of a package that is not here. */
const mocks = new Map<string, Mock>();
/** jest uses a package's file in `__mocks__` without being asked, until it is told not to. */
const unmocked = new Set<string>();
let latestLinks: Record<string, string> = {};

interface ModuleName {
  id: string;
  key: string;
}

/** A test file holds only a token, as with an id of its own making it could load any module. */
const names = new WeakMap<object, ModuleName>();

function resolve(specifier: string, links: Record<string, string>): ModuleName {
  const platform = builtInName(specifier);
  const unlinked = platform === undefined ? `unresolved:${specifier}` : `platform:${platform}`;
  const id = Object.hasOwn(links, specifier) ? links[specifier]! : unlinked;
  return { id, key: keyOf(id, specifier) };
}

/** Stands for a specifier, with the links of the test file that wrote it. */
export function moduleToken(specifier: string, links: Record<string, string>): object {
  const token = {};
  names.set(token, resolve(String(specifier), links));
  return token;
}

function keyOf(id: string, specifier: string): string {
  return id.startsWith("unresolved:") ? specifier : id;
}

export function noteLinks(links: Record<string, string>): void {
  latestLinks = links;
}

/** The compiler names a specifier that is written out. Any other is looked up in the latest file. */
function nameOf(given: unknown): ModuleName {
  return names.get(given as object) ?? resolve(String(given), latestLinks);
}

export function actualModule(given: unknown): Fields {
  return sandbox.registry.load(nameOf(given).id);
}

export async function importActual(given: unknown): Promise<Fields> {
  const { exports } = await sandbox.registry.loadLater(nameOf(given).id);
  return sandbox.namespaceOf(exports);
}

function manualMockOf(key: string): string | undefined {
  return Object.hasOwn(setup.manualMocks, key) ? setup.manualMocks[key] : undefined;
}

/** The module's file in `__mocks__`, or else what `imitate` makes of the module. */
export function mockWithoutFactory(given: unknown, imitate: (actual: Fields) => unknown): unknown {
  const manual = manualMockOf(nameOf(given).key);
  return manual ? sandbox.registry.load(manual) : imitate(unnoticed(() => moduleToImitate(given)));
}

/** Stands for any value, so that `new Pool().on(…)` at the top of a module does no harm. */
const hollow: Fields = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : hollow),
  apply: () => hollow,
  construct: () => hollow,
});
let isImitating = false;

/** A module is often mocked because it needs a network or a database. Only its shape is wanted. */
function moduleToImitate(given: unknown): Fields {
  try {
    return actualModule(given);
  } catch {
    const [before, undo] = [isImitating, forgetProject()];
    isImitating = true;
    try {
      return actualModule(given);
    } finally {
      isImitating = before;
      undo();
    }
  }
}

export function mockModule(given: unknown, make: () => unknown, mayBeAsync = false): void {
  mocks.set(nameOf(given).key, { make, mayBeAsync });
}

export function unmockModule(given: unknown): void {
  mocks.delete(nameOf(given).key);
  unmocked.add(nameOf(given).key);
}

/** Whether the id is that of one of Node's modules that the sandbox lacks. */
export function isAbsent(id: string): boolean {
  return withOriginals(() => absentName(id.replace(/^platform:/, "node:")) !== undefined);
}

export function redirectToMock(id: string, specifier: string): string {
  const key = keyOf(id, specifier);
  if (mocks.has(key)) return MOCK + key;
  const isAutomatic =
    setup.runner === "jest" && /^(package|unresolved):/.test(id) && !unmocked.has(key);
  const isHollow =
    isImitating && (id.startsWith("unresolved:") ? !specifier.startsWith(".") : isAbsent(id));
  return (isAutomatic && manualMockOf(key)) || (isHollow ? HOLLOW : id);
}

export function mockFor(id: string): { exports: Fields } | undefined {
  if (id === HOLLOW) return { exports: hollow };
  const mock = id.startsWith(MOCK) ? mocks.get(id.slice(MOCK.length)) : undefined;
  return mock && (mock.made ??= { exports: mock.make() as Fields });
}

export function mockedModule(given: unknown): Fields | undefined {
  return mockFor(MOCK + nameOf(given).key)?.exports;
}

/** Runs the factories that may be async. One that fails is run again, and fails, at its import. */
export async function prepareMocks(): Promise<void> {
  for (const mock of mocks.values()) {
    if (!mock.mayBeAsync || mock.made) continue;
    try {
      mock.made = { exports: (await mock.make()) as Fields };
    } catch (error) {
      mock.make = rethrowing(error, mock.make);
    }
  }
}

/** A factory that only ran too early gets another try, unless it is async. */
function rethrowing(error: unknown, make: () => unknown): () => unknown {
  return () => {
    const exports = make();
    if (!(exports instanceof Promise)) return exports;
    exports.catch(() => {});
    throw error;
  };
}

/** Marks a factory's result as an ES module, whose `default` is its default export. */
export function asEsModule(exports: unknown): unknown {
  if (exports instanceof Promise) return exports.then(asEsModule);
  if (!isObject(exports)) throw new TypeError("The factory of a mock must return an object.");
  if (!exports.__esModule) Reflect.defineProperty(exports, "__esModule", { value: true });
  return exports;
}

/** Makes the project's modules run again when next imported. The result undoes that. */
export function resetModules(): () => void {
  if (setup.runner === "jest") for (const mock of mocks.values()) mock.made = undefined;
  return forgetProject();
}

function forgetProject(): () => void {
  const isKept = (id: string): boolean =>
    /^(platform|harness):/.test(id) || setup.entries.includes(id);
  return sandbox.registry.forget((id) => !isKept(id));
}
