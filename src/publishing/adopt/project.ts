// Finds a project's tests, and what each of them uses.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { isRunnerModule } from "../../checks/suites/runner-modules.js";
import { isScript, ProjectFiles } from "../../grading/assignment/project-files.js";
import { importsOf } from "../../grading/assignment/test-imports.js";
import { hasTestName, mayBeTestFile } from "../../intake/test-files.js";

const MADE_BY_TOOLS = /^(dist|build|out|coverage|gradebox-out)\//;
const TEST_CALL = /(?<![\w.$])[xf]?(?:it|test|describe|suite|specify)(?:\s*\.\w+)*\s*[(`<]/;
const TITLE = /(?<![\w.$])[xf]?(?:it|test|specify)(?:\.\w+)*\(\s*(["'`])(.+?)\1/g;
const PROOF = /^(proof\.ci|exemplar|example)\.[cm]?[jt]s$/;

export function openProject(folder: string): ProjectFiles {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${folder}.`);
  if (!found.isDirectory())
    throw new UserError(`${folder} is a file. Give the project's folder, unpacked if it is a zip.`);
  const { places } = ProjectFiles.inFolders(folder);
  // An assignment that was made from the project may lie within it.
  const assignments = [...places.keys()]
    .filter((path) => path.endsWith("/grader.ts"))
    .map((path) => `${posix.dirname(path)}/`)
    .filter((prefix) => existsSync(join(folder, prefix, "solution")));
  const isOwn = ([path, file]: [string, string]): boolean =>
    !assignments.some((prefix) => path.startsWith(prefix)) && statSync(file).isFile();
  return new ProjectFiles(new Map([...places].filter(isOwn)));
}

/** A practice track keeps the solution in .meta/, and a stub in the place that the tests import. */
export function proofIn(folder: string): string | undefined {
  const meta = join(folder, ".meta");
  const name = (existsSync(meta) ? readdirSync(meta) : []).sort().find((each) => PROOF.test(each));
  return name && join(meta, name);
}

export async function findTests(
  project: ProjectFiles,
  aliases: ExpectedFiles["aliases"],
): Promise<string[]> {
  const candidates: string[] = [];
  const imported = new Set<string>();
  for (const path of project.paths.filter((each) => isScript(each) && !MADE_BY_TOOLS.test(each))) {
    const isOfTypes = /\.(d|test-d|spec-d|tst)\.[cm]?ts$/.test(path);
    if (isOfTypes || !(hasTestName(path) || TEST_CALL.test(project.text(path)))) continue;
    const { files, packages } = await importsOf(path, project, aliases);
    if (!mayBeTestFile(path) && !packages.some(isRunnerModule)) continue;
    candidates.push(path);
    files.forEach((file) => imported.add(file));
  }
  // A helper may declare tests for the files that import it, and a compiler leaves a copy beside its source.
  const isCompiled = (path: string): boolean =>
    path.endsWith("js") && candidates.includes(`${withoutExtension(path)}.ts`);
  return candidates.filter(
    (path) => !isCompiled(path) && (hasTestName(path) || !imported.has(path)),
  );
}

/** The titles that a test file spells out. */
export function titlesIn(text: string): string[] {
  return [...text.matchAll(TITLE)].map((found) => found[2]!);
}
