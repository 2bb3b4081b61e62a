// The objects through which modules see each other's exports.
export type Exports = Record<string, unknown>;
export type Getters = Record<string, () => unknown>;

const { create, defineProperty, freeze, hasOwn, keys } = Object;

/** The exports of real ES modules, as against CommonJS that says it was one. */
const namespaces = freeze(new WeakSet<object>());

export function defineExports(exports: Exports, getters: Getters): void {
  namespaces.add(exports);
  const names = keys(getters);
  for (let index = 0; index < names.length; index++)
    offer(exports, names[index]!, getters[names[index]!]!);
  defineProperty(exports, "__esModule", alone({ value: true }));
  defineProperty(exports, Symbol.toStringTag, alone({ value: "Module" }));
}

/** As `export * from`. */
export function passOn(exports: Exports, from: Exports): void {
  const names = keys(from);
  for (let index = 0; index < names.length; index++) {
    const name = names[index]!;
    if (name !== "default" && !hasOwn(exports, name)) offer(exports, name, () => from[name]);
  }
}

/** What `import * as` gives. To an ES module, the whole of a CommonJS one is its default export. */
export function namespaceOf(exports: Exports): Exports {
  if (exports?.__esModule && ("default" in exports || namespaces.has(exports))) return exports;
  const namespace: Exports = create(null);
  passOn(namespace, Object(exports) === exports ? exports : {});
  offer(namespace, "default", () => exports);
  return namespace;
}

/** Plain frozen fields: faster to read than a module's getters, and safe from the student. */
export function settled(exports: Exports, constants: Exports, changing: string[]): Exports {
  const fields: Exports = { __esModule: true, ...exports, ...constants };
  for (let index = 0; index < changing.length; index++) {
    const name = changing[index]!;
    if (!hasOwn(constants, name)) offer(fields, name, () => exports[name]);
  }
  namespaces.add(fields);
  return freeze(fields);
}

function offer(exports: Exports, name: string, get: () => unknown): void {
  defineProperty(exports, name, alone({ get, enumerable: true, configurable: true }));
}

/** A student may have given every object a method named `get` or `value`. */
function alone(descriptor: PropertyDescriptor): PropertyDescriptor {
  return { __proto__: null, ...descriptor } as PropertyDescriptor;
}
