// Reads an assignment's settings for types and lint, on the instructor's machine.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import {
  findModule,
  findProjectModule,
  importedPath,
  isCodeFile,
  isDeclarationFile,
  isJsonFile,
  pathInProject,
  pathsIn,
} from "../../base/module-paths.js";
import { decodeText } from "../../base/text/decode.js";
import { belongsToTests, isSettingsFile } from "../../intake/test-files.js";
import { bundleLintConfig } from "../bundle/trusted.js";
import { readDeclarations, readTexts } from "./declarations.js";
import { installedTool, isEslintrc, refuseEslintrc } from "./installed-tools.js";
import { isPlainScript } from "./submission.js";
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

/** The project's own tool needs to know no more than the names of the files. */
function ofInstalled(kind: "types" | "lint", assignment: AssignmentOnDisk): Analysis | undefined {
  const installed = installedTool(kind, assignment);
  const nothing = { compilerOptions: {}, provided: {}, packages: [], packageTypes: {} };
  const project = { ...layoutOf(assignment), ...nothing };
  return installed && { project, installed, cpuSeconds: DEFAULT_CPU_SECONDS, tools: {} };
}

export function typeAnalysis(assignment: AssignmentOnDisk): Analysis {
  return ofInstalled("types", assignment) ?? ofGradebox(assignment);
}

function ofGradebox(assignment: AssignmentOnDisk): Analysis {
  const unread = Object.keys(assignment.solution.files).find(
    (path) => isScriptFile(path) && !isPlainScript(path),
  );
  if (unread && assignment.project)
    throw new UserError(
      `Gradebox's own TypeScript and ESLint cannot read ${unread}. For typeChecks, solution/ needs vue-tsc and a tsconfig.json. For lints, it needs ESLint and a config, and the check can have no "rules".`,
    );
  const tools = toolVersions(TYPE_TOOLS);
  return { project: settingsOf(assignment), cpuSeconds: DEFAULT_CPU_SECONDS, tools };
}

/** Without `rules`, it takes the assignment's ESLint config. */
export async function lintAnalysis(
  assignment: AssignmentOnDisk,
  rules: Record<string, unknown> | undefined,
): Promise<Analysis> {
  const installed = rules ? undefined : ofInstalled("lint", assignment);
  if (installed) return { ...installed, lint: {} };
  const file = rules ? undefined : findSettings(assignment, LINT_CONFIGS);
  if (assignment.project && !rules && !file)
    for (const folder of foldersOf(assignment).filter(existsSync))
      for (const name of readdirSync(folder))
        if (isEslintrc(folder, name)) refuseEslintrc(join(folder, name));
  const config = file && (await bundleLintConfig(file, [...LINT_TOOLS, "@typescript-eslint/*"]));
  return { ...ofGradebox(assignment), lint: { rules, config }, tools: toolVersions(LINT_TOOLS) };
}

/** Where settings are looked for. Beside a project's grader.ts lies a tsconfig.json for that file alone. */
function foldersOf({ folder, starterFolder, project }: AssignmentOnDisk): string[] {
  const folders = [folder, starterFolder, join(folder, "solution")];
  return project ? folders.reverse() : folders;
}

function findSettings(assignment: AssignmentOnDisk, names: string[]): string | undefined {
  return foldersOf(assignment)
    .flatMap((place) => names.map((name) => join(place, name)))
    .find(existsSync);
}

function layoutOf({
  wanted,
  solution,
  project,
}: AssignmentOnDisk): Pick<ProjectSettings, "wanted" | "solutionPaths" | "isProject"> {
  const paths = Object.keys(solution.files);
  if (!project)
    return { wanted, solutionPaths: paths.map((path) => pathInProject(path, solution.entries)) };
  // A file that the starter has in its finished form need not be handed in.
  const { finished = [] } = project.layout;
  const files = wanted.files.filter((module) => !findProjectModule(finished, module));
  return { wanted: { ...wanted, files }, solutionPaths: paths, isProject: true };
}

/** The packages that a project's code may import. Its tools' types would only weigh the pack down. */
function dependenciesIn(manifest: string): string[] {
  const text = existsSync(manifest) ? decodeText(readFileSync(manifest)) : "{}";
  return Object.keys((JSON.parse(text) as { dependencies?: object }).dependencies ?? {});
}

function settingsOf(assignment: AssignmentOnDisk): ProjectSettings {
  const { folder, project, packageVersions } = assignment;
  const importer = join(folder, project ? "solution/package.json" : "grader.ts");
  const packages = [...Object.keys(packageVersions), ...(project ? dependenciesIn(importer) : [])];
  const tsconfig = findSettings(assignment, ["tsconfig.json"]);
  return {
    ...layoutOf(assignment),
    // As in the sandbox, a field's first value may use a constructor's `private` parameter.
    compilerOptions: tsconfig
      ? readCompilerOptions(tsconfig)
      : { strict: true, useDefineForClassFields: false },
    provided: project
      ? codeIn({ ...project.starter, ...project.shared })
      : readProvided(assignment),
    packages,
    packageTypes: readDeclarations(packages, importer),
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

function codeIn(encoded: Record<string, string>): Record<string, string> {
  const code = Object.entries(encoded).filter(
    ([path]) =>
      (isPlainScript(path) || isJsonFile(path)) && !isSettingsFile(path) && !belongsToTests(path),
  );
  return Object.fromEntries(
    code.map(([path, text]) => [path, decodeText(Buffer.from(text, "base64"))]),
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
