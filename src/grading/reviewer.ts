// Type errors and lint that are shown and never marked. No result waits on them or depends on them.
import type { Finding, Failure } from "../base/failure.js";
import { failureText } from "../base/failure-text.js";
import { hashOf } from "../base/hash.js";
import { findManifest } from "../base/installation.js";
import { pathsIn, projectOf, resolveImport } from "../base/module-paths.js";
import type { CheckResult } from "../base/results.js";
import type { Sources } from "../base/sources.js";
import { definitionsIn } from "../source/advice/definitions.js";
import type { Analysis } from "../source/analysis/types.js";
import { isHelpful, ungradedAnalyses } from "../source/analysis/ungraded.js";
import type { Outline } from "./assignment/types.js";
import { Checker } from "./workers/checker.js";

const MOST_BESIDE_A_FAILURE = 4;
/** A tool that fails this often in a row is broken, and each further try would start a process. */
const MOST_FAILURES = 3;

/** A list is absent where its tool is missing, failed or was stopped. */
export interface Review {
  typeErrors?: Finding[];
  lint?: Finding[];
}

interface ReviewTool {
  analysis: Analysis;
  failures: number;
  /** By a hash of the sources. */
  known: Map<string, Promise<Finding[] | undefined>>;
}

/** One warm checker, which starts with its first use. Where it is absent or fails, it finds nothing. */
export class Reviewer {
  readonly #checker = new Checker();
  readonly #types: ReviewTool;
  readonly #lint: ReviewTool;

  /** `starter` is the starter's files as text by path, which a pack and a stored class both hold. */
  constructor(
    private readonly outline: Outline,
    private readonly starter: Record<string, string> = {},
  ) {
    const { types, lint } = ungradedAnalyses(outline, starter);
    this.#types = { analysis: types, failures: 0, known: new Map() };
    this.#lint = { analysis: lint, failures: 0, known: new Map() };
  }

  /** For a marker: the type errors that matter, and what ESLint's recommended rules find. */
  async review(sources: Sources): Promise<Review> {
    const [errors, lint] = await Promise.all([
      this.#find(this.#types, sources),
      this.#find(this.#lint, sources),
    ]);
    return { typeErrors: errors?.filter((error) => isHelpful(error, sources)), lint };
  }

  /**
   * Gives a failure the type errors in its file, each once in a part. `isShown` says which
   * failures a student sees in full, as those get them first.
   */
  async withTypeErrors(
    checks: CheckResult[],
    sources: Sources | undefined,
    isShown: (check: CheckResult) => boolean = () => true,
  ): Promise<CheckResult[]> {
    const areListed = checks.some(({ failure }) => failure?.cause?.kind === "type-errors");
    if (!sources || areListed) return checks;
    const failed = checks.filter(({ failure }) => failure && !failure.findings);
    const changed = new Map<CheckResult, CheckResult>();
    const behind = new Map<CheckResult, Finding[]>();
    for (const check of failed.sort((a, b) => Number(isShown(b)) - Number(isShown(a))))
      behind.set(check, await this.#errorsBehind(check, sources));
    /** By part and error, the message that the error goes beside. Failures that read alike all get it. */
    const placed = new Map<string, string>();
    const keyOf = ({ part }: CheckResult, error: Finding): string => JSON.stringify([part, error]);
    // An error goes to the failure at its line, else to one that calls its function, else the first.
    for (const fits of [isAtFailure, isInCalledFunction, (): boolean => true])
      for (const [check, errors] of behind)
        for (const error of errors) {
          const key = keyOf(check, error);
          if (!placed.has(key) && fits(error, check, sources)) placed.set(key, check.message);
        }
    for (const [check, all] of behind) {
      const errors = all.filter((error) => placed.get(keyOf(check, error)) === check.message);
      if (errors.length === 0) continue;
      const failure = {
        ...check.failure!,
        typeErrors: errors.slice(0, MOST_BESIDE_A_FAILURE).map(inBrief),
      };
      changed.set(check, { ...check, failure, message: failureText(failure) });
    }
    return checks.map((check) => changed.get(check) ?? check);
  }

  close(): Promise<void> {
    return this.#checker.close();
  }

  async #errorsBehind(check: CheckResult, sources: Sources): Promise<Finding[]> {
    const failure = check.failure!;
    // The type errors of a file that does not parse only echo its syntax error.
    if (failure.cause?.kind === "syntax-error") return [];
    const untouched = Object.values(this.starter);
    const files = this.#filesBehind(check.id, failure, sources).filter(
      (path) => !untouched.includes(sources.files[path]!),
    );
    if (files.length === 0) return [];
    const at = check.hidden ? undefined : failure.location;
    return ((await this.#find(this.#types, sources)) ?? [])
      .filter((error) => files.includes(error.file) && isHelpful(error, sources, at))
      .sort((a, b) => Number(isAtFailure(b, check)) - Number(isAtFailure(a, check)));
  }

  /** The files that a check may have run: its own file with its helpers, or any file for a test. */
  #filesBehind(checkId: string, { location }: Failure, sources: Sources): string[] {
    const { entries, files } = sources;
    const paths = Object.keys(files);
    const module = this.outline.checks.find(({ id }) => id === checkId)?.file;
    if (module === undefined)
      return location && paths.includes(location.file) ? [location.file] : paths;
    const project = projectOf(this.outline, sources);
    const found = new Set(
      [entries[module], location?.file].filter((path): path is string => paths.includes(path!)),
    );
    // The loop also visits what is added on the way.
    for (const path of found) {
      for (const specifier of pathsIn(files[path]!, this.outline.aliases)) {
        const target = resolveImport(specifier, path, project);
        if (target.kind === "file") found.add(target.path);
      }
    }
    return [...found];
  }

  #find(tool: ReviewTool, sources: Sources): Promise<Finding[] | undefined> {
    const key = hashOf(sources);
    if (!tool.known.has(key)) tool.known.set(key, this.#run(tool, sources));
    return tool.known.get(key)!;
  }

  async #run(tool: ReviewTool, sources: Sources): Promise<Finding[] | undefined> {
    if (tool.failures >= MOST_FAILURES || !findManifest("typescript")) return undefined;
    try {
      const report = await this.#checker.run(tool.analysis, sources);
      tool.failures = 0;
      return "findings" in report ? report.findings : undefined;
    } catch {
      tool.failures++;
      return undefined;
    }
  }
}

/** Never true of a hidden check, as the error's placing would tell at which line that check failed. */
function isAtFailure({ file, line }: Finding, { hidden, failure }: CheckResult): boolean {
  return !hidden && file === failure?.location?.file && line === failure.location.line;
}

function isInCalledFunction(error: Finding, check: CheckResult, { files }: Sources): boolean {
  const { calls, called } = (!check.hidden && check.failure) || {};
  return definitionsIn(error.file, files[error.file] ?? "").some(
    ({ kind, name, line, source }) =>
      kind !== "class" &&
      line <= error.line &&
      error.line < line + source.split("\n").length &&
      (name === called?.name || !!calls?.at(-1)?.includes(`${name}(`)),
  );
}

/** TypeScript explains in ever deeper lines, of which the first and the last say the most. */
function inBrief(error: Finding): Finding {
  const [first, ...rest] = error.message.split("\n");
  return { ...error, message: [first, ...rest.slice(-1).map((line) => line.trim())].join(" ") };
}
