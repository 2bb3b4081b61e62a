// The verbs that judge a student's files without running them.
import { isScriptFile } from "../../base/file-kinds.js";
import { isCodeFile } from "../../base/module-paths.js";
import { readTexts } from "../../source/analysis/declarations.js";
import {
  DEFAULT_CPU_SECONDS,
  type Analysis,
  type AssignmentOnDisk,
} from "../../source/analysis/types.js";
import type { Check, CheckOptions } from "../judges/check.js";
import { gistOf, holdsWork, judgeFindings, type PreparedAnalysis } from "../judges/findings.js";
import { basicsOf } from "./make-check.js";
import { checkOptions, type VerbOptions } from "./options.js";

export interface TypeCheckOptions extends CheckOptions {
  title?: string;
  /** The tool's CPU time for one submission. 10, unless given. */
  cpuSeconds?: number;
}

export interface LintOptions extends TypeCheckOptions {
  /** As in an ESLint config. Without them, the assignment's own config counts. */
  rules?: Record<string, unknown>;
}

const TYPES: VerbOptions<TypeCheckOptions> = { title: true, cpuSeconds: true };
const LINT: VerbOptions<LintOptions> = { ...TYPES, rules: true };
const MOST_CPU_SECONDS = 120;

function starterGists({ starterFolder, solution, project }: AssignmentOnDisk): string[] {
  // A project's starter may hold hidden tests, which a kit must not give away.
  const isWanted = (path: string): boolean =>
    project ? isScriptFile(path) && Object.hasOwn(project.starter, path) : isCodeFile(path);
  const gists = readTexts(starterFolder, isWanted).map(([, text]) => gistOf(text));
  // Where students write only tests, or only comments, the starter's code is all that is asked for.
  return holdsWork(solution, gists) ? gists : [];
}

function staticCheck(
  title: string,
  part: string,
  options: TypeCheckOptions,
  analysisOf: (assignment: AssignmentOnDisk) => Promise<Analysis>,
): Check {
  const { cpuSeconds = DEFAULT_CPU_SECONDS } = options;
  if (typeof cpuSeconds !== "number" || !(cpuSeconds >= 1 && cpuSeconds <= MOST_CPU_SECONDS))
    throw new Error(`"${title}" needs a cpuSeconds from 1 to ${MOST_CPU_SECONDS}.`);
  return {
    ...basicsOf(title, part, options),
    kind: "files",
    prepare: async (assignment): Promise<PreparedAnalysis> => ({
      analysis: { ...(await analysisOf(assignment)), cpuSeconds },
      starter: starterGists(assignment),
    }),
    judge: judgeFindings,
  };
}

/** The student's files other than tests have no type error: strictly, or by your tsconfig.json. */
export function typeChecks(options: TypeCheckOptions): Check {
  const { title = "has no type errors" } = options ?? {};
  checkOptions(title, options ?? {}, TYPES);
  return staticCheck(title, "Types", options ?? {}, async (assignment) =>
    (await import("../../source/analysis/settings.js")).typeAnalysis(assignment),
  );
}

/** The student's files other than tests break no rule that is set to "error". */
export function lints(options: LintOptions): Check {
  const { title = "has no lint errors", rules } = options ?? {};
  checkOptions(title, options ?? {}, LINT);
  if (rules !== undefined && rules?.constructor !== Object)
    throw new Error(`"${title}" needs "rules" as an object, such as { eqeqeq: "error" }.`);
  return staticCheck(title, "Lint", options ?? {}, async (assignment) =>
    (await import("../../source/analysis/settings.js")).lintAnalysis(assignment, rules),
  );
}
