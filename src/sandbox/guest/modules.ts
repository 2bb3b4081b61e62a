import type { LoadRequest, Rule } from "./protocol.js";

type Exports = Record<string, unknown>;
type Module = { exports: Exports };
export type Factory = (
  exports: Exports,
  require: (specifier: string) => unknown,
  module: Module,
  lent: Exports,
) => void;

/** A rule of the sandbox was broken. The host puts it into words. */
export class Broke {
  constructor(
    readonly rule: Rule,
    readonly detail: string,
  ) {}
}

const { create, hasOwn, keys, freeze } = Object;
const factories: Record<string, Factory> = create(null);

export function define(id: string, factory: Factory): void {
  factories[id] = factory;
}

/** Loads the student's export, and the adapter's function if there is one. */
export function loadExport(
  request: LoadRequest,
  constants: Record<string, Exports>,
): { exported: unknown; adapt: unknown } {
  const loaded: Record<string, Module> = create(null);
  const lent: Exports = create(null);

  function load(id: string): Exports {
    if (loaded[id]) return loaded[id].exports;
    if (!factories[id]) throw new Broke("unloadable", id);
    const module = (loaded[id] = { exports: {} });
    const links = request.links[id]!;
    const require = (specifier: string): unknown => {
      const target = hasOwn(links, specifier) ? links[specifier]! : "";
      if (hasOwn(request.unloadable, target)) throw new Error(request.unloadable[target]);
      if (target === "") throw new Error(`Cannot import "${specifier}": write the path in full`);
      return load(target);
    };
    // Called without a receiver, which would hand the student the table of all modules.
    const factory = factories[id];
    factory(module.exports, require, module, lent);
    if (hasOwn(constants, id)) {
      // Plain frozen fields: faster to read than a module's getters, and safe from the student.
      module.exports = freeze({ __esModule: true, ...module.exports, ...constants[id] });
    }
    return module.exports;
  }

  // Ours load first, while the built-ins are sure to be whole.
  const adapt = request.adapter && load(request.adapter[0])[request.adapter[1]];
  for (const { module, name } of request.lent) {
    lent[name] = (...args: unknown[]) => (load(module)[name] as typeof Array)(...args);
  }
  return { exported: pickExport(load(request.entry), request), adapt };
}

function pickExport(exports: Exports, { exportName, isOnlyExport }: LoadRequest): unknown {
  const fields = Object(exports) as Exports;
  const fallback = (fields.__esModule ? fields.default : exports) as Exports | undefined;
  const named = fields[exportName] ?? fallback?.[exportName];
  if (named !== undefined) return named;
  const isEmpty = typeof fallback !== "function" && keys(fallback ?? {}).length === 0;
  if (!isEmpty && (isOnlyExport || fallback?.name === exportName)) return fallback;
  throw new Broke("no-export", keys(fields).join(", "));
}
