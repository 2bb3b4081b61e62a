// The failures of modules that cannot be loaded: broken, absent, or imported in vain.
import type { Failure, Location } from "../../base/failure.js";
import type { Sources } from "../../base/sources.js";
import type { Module } from "./modules.js";

export function syntaxFailure(file: string, message: string, location?: Location): Failure {
  const cause = { kind: "syntax-error", file, message } as const;
  return { reason: `${file} does not compile: ${message}`, cause, location };
}

/** For a graded module that is not among the entries of `sources`. Students know it as `file`. */
export function missingFileFailure({ problems }: Sources, module: string, file: string): Failure {
  const problem = problems[module];
  const cause = { kind: "missing-file", file, problem } as const;
  return { reason: problem ?? `${file} was not handed in.`, cause };
}

/** `locate` is called only for an import that is shown, as a file may hold thousands. */
export function unresolvedModule(
  written: string,
  { why, path }: { why: string; path?: string },
  locate: () => Location | undefined,
): Module {
  const specifier = written.slice(0, 100);
  return {
    kind: "unresolved",
    specifier,
    path,
    reason: `Cannot import "${specifier}": ${why}`,
    get location() {
      return locate();
    },
  };
}
