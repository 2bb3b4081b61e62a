// Keeps the code that V8 has compiled for packages, which is most of a runner's start.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import vm from "node:vm";
import { digestOf } from "./protocol.js";
import { cache, existsSync, ownerOf, plan, readFileSync, writeFileSync } from "./session.js";

const { Script } = vm;
const unkept = new Map<string, vm.Script>();

/**
 * Only installed packages are kept, since students can read the cache. Code that V8 has restored
 * cannot call `import()`.
 */
export function isCacheable(source: string, file: string): boolean {
  const isInstalled =
    /[\\/]node_modules[\\/](?!\.(cache|vite))/.test(file) && ownerOf(file) === "other";
  return (
    isInstalled &&
    (plan.isSurvey || plan.codeCache !== undefined) &&
    !/\bimport\s*\((?!["'][^"']+["']\)\.[A-Z])/.test(source.replace(/^\s*(\/?\*|\/\/).*/gm, ""))
  );
}

/** V8 itself refuses code from another version or with other flags. */
export function cachedScript(source: string, options: vm.ScriptOptions): vm.Script {
  const name = digestOf(`${options.filename}\n${source}`);
  const path = join(plan.codeCache ?? cache, name);
  const cachedData = existsSync(path) ? readFileSync(path) : undefined;
  const script = new Script(source, { ...options, cachedData });
  if (plan.isSurvey && !unkept.has(name)) unkept.set(name, script);
  return script;
}

/** This is called late, when V8 has also compiled the functions that the tests have used. */
export function keepCode(): void {
  if (unkept.size > 0) mkdirSync(join(cache, "code"), { recursive: true });
  for (const [name, script] of unkept) {
    const path = join(cache, "code", name);
    if (!existsSync(path)) writeFileSync(path, script.createCachedData());
  }
  unkept.clear();
}
