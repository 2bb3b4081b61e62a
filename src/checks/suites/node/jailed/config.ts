// Tells the host what the runner has resolved its config to, during the solution's run.
import Module from "node:module";
import { resolve } from "node:path";
import type { ResolvedConfig } from "./protocol.js";
import { isObject, laidPath, ownerOf, plan, send, type Fields } from "./session.js";

/** Node's flags that choose other tests, write files, or keep the process alive. */
export const DROPPED_FLAGS =
  /^--(test-only|test-update-snapshots|experimental-test-coverage|test-coverage-\S+|watch\S*|test-force-exit|(experimental-)?test-isolation=\S+)$/;
const HARMLESS_FLAGS =
  /^--(test|test-(reporter|concurrency|timeout)\S*|no-warnings|enable-source-maps|experimental-(strip|transform)-types)$/;

/** The project's own files that Node has loaded before any test, which are its config. */
export function loadedFiles(): string[] {
  return Object.keys((Module as Fields)._cache).filter((path) => ownerOf(path) === "instructor");
}

export function isSet(value: unknown): boolean {
  return isObject(value) && !(value instanceof RegExp) && typeof value !== "function"
    ? Object.keys(value).length > 0
    : Boolean(value);
}

/** `named` holds the files that a config names, and `setup` those that run before the tests. */
export function describeConfig(
  named: unknown[],
  setup: string[],
  settings: ResolvedConfig["settings"],
  differences: unknown[],
): void {
  const own = (files: unknown[]): string[] =>
    files
      .flatMap((file) => (typeof file === "string" && laidPath(file)) || [])
      .filter((path) => plan.files.includes(path));
  const fromPackages = setup.filter((file) => own([file]).length === 0);
  const all = [...differences, fromPackages.length > 0 && "setup from a package"];
  const config = { configFiles: own([...setup, ...named]), setup: own(setup), settings };
  send({ kind: "config", config: { ...config, differences: all.filter(Boolean) as string[] } });
}

/** Whether a loader does no more than the isolate's compiler. ts-node may also check types. */
export function onlyStripsTypes(loader: string): boolean {
  const tsNode = (process as Fields)[Symbol.for("ts-node.register.instance")];
  const name = /(?:^|node_modules[\\/])(tsx|ts-node)(?:$|[\\/])/.exec(loader)?.[1];
  return name === "tsx" || (name === "ts-node" && Boolean(tsNode?.options.transpileOnly));
}

/** What the flags of this process of Node's add to the tests. */
export function nodeFlags(): { setup: string[]; differences: string[]; timeoutMs?: number } {
  const words = process.execArgv.flatMap((word) =>
    word.startsWith("--") ? word.split(/=(.*)/s, 2) : word,
  );
  const after = (flag: RegExp): string[] => words.filter((_, at) => flag.test(words[at - 1] ?? ""));
  const loading = /^(-r|--require|--import|--(experimental-)?loader)$/;
  const isKnown = (word: string): boolean =>
    [DROPPED_FLAGS, HARMLESS_FLAGS, loading].some((known) => known.test(word));
  return {
    setup: after(loading)
      .filter((name) => !onlyStripsTypes(name))
      .map((name) => (name.startsWith("file:") ? name : resolve(name))),
    differences: words
      .filter((word) => word.startsWith("--") && !isKnown(word))
      .map((flag) => `Node's ${flag}`),
    timeoutMs: Number(after(/^--test-timeout$/)[0]) || undefined,
  };
}
