interface Modules {
  "node:buffer": typeof import("node:buffer");
  "node:fs/promises": object;
  "node:process": NodeJS.Process;
  "node:readline": typeof import("node:readline");
  "node:readline/promises": object;
  "node:stream": typeof import("node:stream");
  "node:timers/promises": typeof import("node:timers/promises");
  "node:url": typeof import("node:url");
  "node:fs": typeof import("node:fs");
  "node:util/types": object;
  "node:internal/events": typeof globalThis;
  "node:internal/hashes": typeof import("./modules/internal-hashes.js").default;
  "node:internal/inspect": typeof import("node:util");
  "node:internal/parse-args": typeof import("node:util");
  "node:internal/table": { table(data: object, columns?: string[]): string };
  "node:internal/text": typeof globalThis;
  "node:internal/url": typeof globalThis;
}

/** Another platform module, for a path that most programs never take and so need not pay for. */
export function load<Name extends keyof Modules>(name: Name): Modules[Name] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would load at once
  return require(name) as Modules[Name];
}

/** Adds fields that are made when they are first read, and can be assigned like any other. */
export function withLazy<Owner extends object>(
  owner: Owner,
  makers: Record<string, () => unknown>,
): Owner {
  for (const name in makers) {
    let made: { value: unknown } | undefined;
    Object.defineProperty(owner, name, {
      get: () => (made ??= { value: makers[name]!() }).value,
      set: (value: unknown) => void (made = { value }),
      enumerable: true,
      configurable: true,
    });
  }
  return owner;
}

export const INSPECT = Symbol.for("nodejs.util.inspect.custom");
export const PROMISIFY = Symbol.for("nodejs.util.promisify.custom");
