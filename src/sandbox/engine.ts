import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type IsolatedVm from "isolated-vm-5";
import { messageOf, UserError } from "../errors.js";
import { installedEngines } from "./notice.js";

export type Engine = typeof IsolatedVm;
export type Isolate = IsolatedVm.Isolate;
export type Context = IsolatedVm.Context;
export type Script = IsolatedVm.Script;
export type CodeCache = IsolatedVm.ExternalCopy<ArrayBuffer>;
export type Reference = IsolatedVm.Reference;

let engine: Engine | undefined;

/** Loads the newest isolated-vm that works on this Node. */
export function loadEngine(): Engine {
  if (engine) return engine;
  // Every context compiles its hot code anew and lives for milliseconds, so deep inlining costs
  // more time than it saves. A V8 without this flag only warns.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=60");
  const problems: string[] = [];
  for (const name of installedEngines()) {
    try {
      return (engine = createRequire(import.meta.url)(name) as Engine);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  throw new UserError(`The sandbox (isolated-vm) did not load. ${diagnose(problems.join("\n"))}`);
}

export function diagnose(problems: string): string {
  if (/NODE_MODULE_VERSION|undefined symbol|No native build/.test(problems)) {
    return `It was installed under another version of Node. Delete node_modules and run "npm install" with this one (${process.version}).`;
  }
  if (/Cannot find module/.test(problems)) {
    return 'It was never built, as happens with --ignore-scripts. Run "npm rebuild --ignore-scripts=false".';
  }
  if (problems !== "") return problems.split("\n")[0]!;
  return (
    "npm left it out, and does so silently when it cannot compile it. Use Node 22 or 24, where it comes " +
    'prebuilt, or install a C++ compiler, Python and Node\'s headers. Then delete node_modules and run "npm install".'
  );
}
