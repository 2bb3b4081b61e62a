// Finds answers that lie apart from the stubs, as in solution/sum-solution.js or .meta/exemplar.js.
import { readdirSync } from "node:fs";
import { join, posix, relative, resolve, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import { filesIn, isFolder } from "../../base/storage/folders.js";
import { matching } from "../../grading/assignment/files.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";
import { reachOf } from "../../grading/assignment/test-imports.js";
import { isInstructors, isTestScript } from "../../grading/project/ownership.js";
import { countAnswerFolders, isAnswerName, withoutAnswerWords } from "../../intake/file-names.js";
import { splitTestPath } from "../../intake/test-files.js";
import { isWithin, openCopy, type FoundProject } from "./project.js";

export interface Answers {
  /** Each answer under the path of the stub that it replaces. */
  files: ProjectFiles;
  /** Whether a path of the project holds an answer or belongs with one, such as its own tests. */
  holds(path: string): boolean;
}

const PROOF = /(^|\/)\.meta\/(proof\.ci|exemplar|example)\.\w+$/;

/** The scope's files, with those in the dot-folders beside them. */
function withDotFolders({ root, scope, files }: FoundProject): ProjectFiles {
  const own = files.only((path) => isWithin(path, scope));
  const dotted = [...new Set(own.paths.map(posix.dirname))]
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => posix.join(folder, name)))
    .filter((path) => /(^|\/)\.(?!git)[^/]+$/.test(path) && isFolder(join(root, path)))
    .flatMap((folder) => filesIn(join(root, folder)).map((path) => `${folder}/${path}`));
  return own.under(new ProjectFiles(new Map(dotted.map((path) => [path, join(root, path)]))));
}

/** The first folder on a path that is named as one of answers is, or that starts with a dot. */
function answerFolderOf(path: string, scope: string): string | undefined {
  const steps = posix.dirname(path).split("/");
  const from = scope === "." ? 0 : scope.split("/").length;
  const at = steps.findIndex(
    (step, depth) => depth >= from && (countAnswerFolders(step) > 0 || /^\../.test(step)),
  );
  return at < 0 ? undefined : steps.slice(0, at + 1).join("/");
}

/** The stub of the same name in the same exercise, or else the one that the exercise's tests import. */
async function stubOf(
  answer: string,
  folder: string | undefined,
  stubs: ProjectFiles,
): Promise<string | undefined> {
  const place = folder ? posix.join(folder, "..", answer.slice(folder.length)) : answer;
  const { dir, name, ext } = posix.parse(place);
  const bare = withoutAnswerWords(name.replace(/^proof\.ci$/, ""));
  if (bare !== "") return stubs.find(posix.join(dir, bare + ext));
  const tests = stubs.paths.filter(
    (path) => isWithin(path, dir || ".") && isTestScript(path, stubs),
  );
  const { needed } = await reachOf(tests, stubs, { provided: [] });
  const stems = tests.map((test) => splitTestPath(test).stem);
  return needed.find((path) => needed.length === 1 || stems.includes(withoutExtension(path)));
}

/** `named` is a folder, or a pattern for files. Without it, answers are known by their names. */
export async function findAnswers(project: FoundProject, named?: string): Promise<Answers> {
  const { root, scope } = project;
  const folder = named && [resolve(named), join(root, scope, named)].find(isFolder);
  const inProject = folder && relative(root, folder).replaceAll(sep, "/");
  if (
    (folder && !isWithin(inProject!, scope === "." ? "." : scope)) ||
    inProject?.startsWith("..")
  ) {
    const copy = openCopy(folder!, project);
    return { files: copy.only((path) => !isInstructors(path, copy)), holds: () => false };
  }
  const all = withDotFolders(project);
  const folderOf = (path: string): string | undefined => inProject || answerFolderOf(path, scope);
  const looksLikeOne = (path: string): boolean =>
    PROOF.test(path) ||
    (!path.includes("/.") &&
      !path.startsWith(".") &&
      (!!folderOf(path) || (isScriptFile(path) && isAnswerName(posix.parse(path).name))));
  const pattern = inProject || (named && posix.join(scope, named));
  const candidates = pattern ? matching(all.paths, pattern) : all.paths.filter(looksLikeOne);
  const stubs = project.files.only((path) => !candidates.includes(path));
  const places = new Map<string, string>();
  const taken: string[] = [];
  for (const path of candidates.filter((each) => !isInstructors(each, all))) {
    const stub = await stubOf(path, folderOf(path), stubs);
    if (!stub || isInstructors(stub, stubs)) continue;
    places.set(stub, all.places.get(path)!);
    taken.push(path);
  }
  if (named !== undefined && places.size === 0)
    throw new UserError(
      `--solution ${named} fits no answer to a file of the project. Give the folder that holds the answers, or a pattern in quotes, such as "**/solution/*.js".`,
    );
  const folders = [...new Set(taken.flatMap((path) => folderOf(path) ?? []))];
  // An answer may have helpers of its own beside it.
  for (const path of candidates.filter(
    (each) => !taken.includes(each) && isScriptFile(each) && !isInstructors(each, all),
  )) {
    const home = folders.find((each) => isWithin(path, each));
    if (home) places.set(posix.join(home, "..", path.slice(home.length)), all.places.get(path)!);
  }
  const modules = taken.map(withoutExtension);
  return {
    files: new ProjectFiles(places),
    holds: (path) =>
      folders.some((each) => isWithin(path, each)) || modules.includes(splitTestPath(path).stem),
  };
}
