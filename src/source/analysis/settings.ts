// Reads an assignment's settings for types and lint, on the instructor's machine.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import {
  findModule,
  importedPath,
  isCodeFile,
  isDeclarationFile,
  isJsonFile,
  pathInProject,
  pathsIn,
} from "../../base/module-paths.js";
import { bundleLintConfig } from "../bundle/trusted.js";
import { readDeclarations, readTexts } from "./declarations.js";
import { LINT_TOOLS, toolVersions, TYPE_TOOLS, typescript } from "./tools.js";
import {
  DEFAULT_CPU_SECONDS,
  type Analysis,
  type AssignmentOnDisk,
  type ProjectSettings,
} from "./types.js";

const LINT_CONFIGS = ["js", "mjs", "cjs", "ts", "mts", "cts"].map((end) => `eslint.config.${end}`);
/** These name places on the instructor's disk, or say what to write there. */
const NOT_FOR_CHECKING =
  /^(baseUrl|paths|pathsBasePath|configFilePath|project|plugins|composite|incremental|noCheck|noResolve|noLib|libReplacement|importHelpers|rewriteRelativeImportExtensions|isolatedDeclarations|emitDeclarationOnly|typeRoots|types|(root|out)(Dirs?|File)|tsBuildInfoFile|declaration.*|(inline)?[sS]ource.*|mapRoot|traceResolution)$/;
/** "No inputs were found", which is no matter, as the files are the student's. */
const NO_INPUTS = [18002, 18003];

export function typeAnalysis(assignment: AssignmentOnDisk): Analysis {
  const tools = toolVersions(TYPE_TOOLS);
  return { project: settingsOf(assignment), cpuSeconds: DEFAULT_CPU_SECONDS, tools };
}

/** Without `rules`, it takes the assignment's ESLint config. */
export async function lintAnalysis(
  assignment: AssignmentOnDisk,
  rules: Record<string, unknown> | undefined,
): Promise<Analysis> {
  const file = rules ? undefined : findSettings(assignment, LINT_CONFIGS);
  const config = file && (await bundleLintConfig(file, [...LINT_TOOLS, "@typescript-eslint/*"]));
  return { ...typeAnalysis(assignment), lint: { rules, config }, tools: toolVersions(LINT_TOOLS) };
}

function findSettings(
  { folder, starterFolder }: AssignmentOnDisk,
  names: string[],
): string | undefined {
  return [folder, starterFolder, join(folder, "solution")]
    .flatMap((place) => names.map((name) => join(place, name)))
    .find(existsSync);
}

function settingsOf(assignment: AssignmentOnDisk): ProjectSettings {
  const { folder, wanted, solution } = assignment;
  const packages = Object.keys(assignment.packageVersions);
  const tsconfig = findSettings(assignment, ["tsconfig.json"]);
  return {
    wanted,
    solutionPaths: Object.keys(solution.files).map((path) => pathInProject(path, solution.entries)),
    // As in the sandbox, a field's first value may use a constructor's `private` parameter.
    compilerOptions: tsconfig
      ? readCompilerOptions(tsconfig)
      : { strict: true, useDefineForClassFields: false },
    provided: readProvided(assignment),
    packages,
    packageTypes: readDeclarations(packages, join(folder, "grader.ts")),
  };
}

function readCompilerOptions(file: string): Record<string, unknown> {
  const ts = typescript();
  const { config, error } = ts.readConfigFile(file, ts.sys.readFile);
  const host = { ...ts.sys, readDirectory: () => [] };
  const parsed = ts.parseJsonConfigFileContent(config, host, join(file, ".."), undefined, file);
  const problem = error ?? parsed.errors.find(({ code }) => !NO_INPUTS.includes(code));
  if (problem) {
    const why = ts.flattenDiagnosticMessageText(problem.messageText, " ");
    throw new UserError(`${file} cannot be used. ${why}`);
  }
  return Object.fromEntries(
    Object.entries(parsed.options).filter(([name]) => !NOT_FOR_CHECKING.test(name)),
  );
}

function readProvided({ starterFolder, wanted }: AssignmentOnDisk): Record<string, string> {
  const starter = new Map(readTexts(starterFolder, (path) => isCodeFile(path) || isJsonFile(path)));
  const paths = [...starter.keys()];
  const find = (path: string): string[] => [findModule(paths, path) ?? []].flat();
  const taken = new Set([...wanted.provided.flatMap(find), ...paths.filter(isDeclarationFile)]);
  // The loop also visits what is added on the way.
  for (const importer of taken) {
    for (const specifier of pathsIn(starter.get(importer)!, wanted.aliases))
      for (const path of find(importedPath(specifier, importer, wanted.aliases))) taken.add(path);
  }
  return Object.fromEntries([...taken].map((path) => [path, starter.get(path)!]));
}
