// The mark for types or lint, from what the checker reports.
import type { Failure } from "../../base/failure.js";
import { findingsText } from "../../base/failure-text.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { fileNameOf, findProjectModule } from "../../base/module-paths.js";
import type { Sources } from "../../base/sources.js";
import { plural } from "../../base/text/plural.js";
import { codeFilesOf, isTestFile } from "../../intake/test-files.js";
import {
  CHECKER_MEMORY_MB,
  INSTALLED_MEMORY_MB,
  type Analysis,
  type AnalysisReport,
} from "../../source/analysis/types.js";
import { missingFileFailure } from "../../source/bundle/unloadable.js";
import type { CheckContext, Verdict } from "./check.js";

/** What `typeChecks` and `lints` prepare. */
export interface PreparedAnalysis {
  analysis: Analysis;
  /** The gist of each starter file, as work that is still only these has nothing to mark. */
  starter: string[];
}

/** A file's text without its comments and layout. */
export function gistOf(text: string): string {
  return text.replace(/\/\*[^]*?(\*\/|$)|\/\/.*|[\s;]+/g, "").replace("export{}", "");
}

/** A whole project may hold anything, so only a script in the place of one of the solution's is work. */
export function holdsWork(
  sources: Sources,
  starter: string[],
  solutionPaths = Object.keys(sources.files),
): boolean {
  const isAskedFor = (path: string): boolean =>
    isScriptFile(path) && findProjectModule(solutionPaths, path) !== undefined;
  return codeFilesOf(sources)
    .filter((path) => !sources.isProject || isAskedFor(path))
    .some((path) => ![...starter, ""].includes(gistOf(sources.files[path]!)));
}

/** A missing file fails the check, so that leaving one out earns no more than handing in its errors. */
function whyNothingToMark(
  sources: Sources,
  { analysis, starter }: PreparedAnalysis,
): Failure | undefined {
  const { wanted, solutionPaths } = analysis.project;
  const missing = wanted.files.find(
    (name) => !isTestFile(name) && sources.entries[name] === undefined,
  );
  if (missing) return missingFileFailure(sources, missing, fileNameOf(missing, wanted));
  if (holdsWork(sources, starter, solutionPaths)) return undefined;
  return {
    reason: "There is no code of yours to mark: your files are empty, or as the starter has them.",
    cause: { kind: "nothing-to-analyse" },
  };
}

function explainOverrun(
  { overran, file = "your code" }: Extract<AnalysisReport, { overran: string }>,
  { lint, installed, cpuSeconds }: Analysis,
): Failure {
  const tool = lint ? "ESLint" : "TypeScript";
  const cause = { kind: "analysis-unfinished" } as const;
  if (overran === "depth")
    return { reason: `${tool} cannot follow ${file}: it nests too deeply.`, cause };
  // Which limit comes first depends on the machine, so the words are the same for both.
  const memory = installed ? INSTALLED_MEMORY_MB : CHECKER_MEMORY_MB;
  const limits = `${plural(cpuSeconds, "second")} of CPU time and ${memory} MB of memory`;
  return {
    reason: `${tool} did not finish ${file} within ${limits}.`,
    cause,
    hint: "Look for a type that refers to itself, or one that makes a vast union.",
  };
}

/** Work that the tool never looks at would otherwise earn all of the points. */
function explainIdle({ lint }: Analysis): Failure {
  const what = lint
    ? `No rule of the project's ESLint config is an "error" in any`
    : "The project's tsconfig.json takes in none";
  return {
    reason: `${what} of the files that you wrote. Check their folders and extensions.`,
    cause: { kind: "nothing-to-analyse" },
  };
}

export async function judgeFindings({
  sources,
  prepared,
  analyse,
}: CheckContext): Promise<Verdict> {
  const { analysis } = prepared as PreparedAnalysis;
  const failure = whyNothingToMark(sources, prepared as PreparedAnalysis);
  if (failure) return { failure };
  const report = await analyse();
  if ("overran" in report) return { failure: explainOverrun(report, analysis) };
  const { findings, errors, warnings, isIdle } = report;
  if (isIdle && errors === 0) return { failure: explainIdle(analysis) };
  const free = `${plural(warnings, "warning")}, at no cost`;
  if (errors === 0)
    return { note: warnings > 0 ? `ESLint has ${free}.\n${findingsText(findings)}` : undefined };
  const found = analysis.lint
    ? `ESLint found ${plural(errors, "error")}${warnings > 0 ? `, and ${free}` : ""}.`
    : `TypeScript found ${plural(errors, "error")}.`;
  const switches = analysis.lint
    ? /eslint-disable|\/\*\s*eslint\s|prettier-ignore/
    : /@(ts|vue)-(nocheck|ignore|expect|skip)/;
  const hasSwitch = findings.some(({ file }) => switches.test(sources.files[file] ?? ""));
  const aside = hasSwitch ? " Comments that switch it off do not count here." : "";
  const kind = analysis.lint ? "lint-errors" : "type-errors";
  return { failure: { reason: found + aside, cause: { kind }, findings } };
}
