// What the checker is given and what it answers, all as plain data.
import type { Finding } from "../../base/failure.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";

/** An assignment on the instructor's machine, while it is packed. */
export interface AssignmentOnDisk {
  /** The folder of grader.ts. */
  folder: string;
  starterFolder: string;
  wanted: ExpectedFiles;
  solution: Sources;
  /** The installed version of each package that students may import. */
  packageVersions: Record<string, string>;
  /** Given for a whole project: the instructor's files and the starter's, in base64 by path. */
  project?: Record<"shared" | "starter", Record<string, string>> & {
    layout: { finished?: string[] };
  };
}

/** The assignment as the tools see it. It holds none of the solution's code. */
export interface ProjectSettings {
  wanted: ExpectedFiles;
  /** Students hand in a whole project. `provided` then has all of the starter's code too. */
  isProject?: boolean;
  /** The names of the solution's files, in the assignment's own layout. */
  solutionPaths: string[];
  /** As TypeScript has parsed them. */
  compilerOptions: Record<string, unknown>;
  /** The provided modules, what they import, and the starter's declaration files, by path. */
  provided: Record<string, string>;
  /** The names of the packages that students may import. */
  packages: string[];
  /** Their declaration files and manifests, by path within node_modules. */
  packageTypes: Record<string, string>;
  /** Saves most of the start, and a kit need not have them. */
  withoutNodeTypes?: boolean;
}

export interface LintSettings {
  rules?: Record<string, unknown>;
  /** The assignment's ESLint config as one CommonJS script. With neither, the recommended rules. */
  config?: string;
}

/** A folder of a project that has its own settings, and the tool that follows them. */
export interface ToolPlace {
  folder: string;
  /** "eslintrc" is ESLint with the older kind of config. */
  tool: "typescript" | "vue-tsc" | "eslint" | "eslintrc";
}

export interface InstalledTool {
  places: ToolPlace[];
  /** The settings that the project's shared files lack, as text by path. */
  settings: Record<string, string>;
}

export interface Analysis {
  project: ProjectSettings;
  /** Without it, the types are checked. */
  lint?: LintSettings;
  /** Given where the project's own tool runs in the place of Gradebox's. */
  installed?: InstalledTool;
  /** For one submission, once the tools have started. */
  cpuSeconds: number;
  /** The exact version of each package that it runs on, by name. */
  tools: Record<string, string>;
}

/** The first findings, errors before warnings, and how many there are of each in all. */
export interface FindingsReport {
  findings: Finding[];
  errors: number;
  warnings: number;
  /** The project's settings had the tool look for errors in none of the student's files. */
  isIdle?: boolean;
}

export type AnalysisReport =
  | FindingsReport
  /** The tool was stopped, in this file if it had reached one. */
  | { overran: "time" | "memory" | "depth"; file?: string };

/** Runs the analysis that a check has prepared. */
export type Analyse = (checkId: string, sources: Sources) => Promise<AnalysisReport>;

/** The analysis within what a check has prepared, if it marks types or lint. */
export function analysisIn(prepared: unknown): Analysis | undefined {
  return (prepared as { analysis?: Analysis } | undefined)?.analysis;
}

/** The tools that an assignment's checks run on, given what each has prepared. */
export function toolsOf(prepared: Record<string, unknown>): Analysis["tools"] {
  return Object.assign({}, ...Object.values(prepared).map((each) => analysisIn(each)?.tools));
}

/** A large submission gets a further second for each this many characters. */
const CHARACTERS_A_SECOND = 50_000;

export function cpuSecondsFor({ cpuSeconds }: Analysis, { files }: Sources): number {
  const size = Object.values(files).reduce((sum, text) => sum + text.length, 0);
  return cpuSeconds + size / CHARACTERS_A_SECOND;
}

export const NO_FINDINGS: AnalysisReport = { findings: [], errors: 0, warnings: 0 };
export const DEFAULT_CPU_SECONDS = 10;
/** The checker's heap. With a worker beside it, it fits Gradescope's smallest machine. */
export const CHECKER_MEMORY_MB = 400;
/** The heap of a project's own tool, which also holds the types of all of its packages. */
export const INSTALLED_MEMORY_MB = 1_024;
