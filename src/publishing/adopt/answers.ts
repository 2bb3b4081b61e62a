// Finds answers that lie apart from the stubs, as in solution/sum-solution.js or .meta/exemplar.js.
import { readdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import { filesIn, isFolder } from "../../base/storage/folders.js";
import { matching } from "../../grading/assignment/files.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";
import { reachOf, usesOf } from "../../grading/assignment/test-imports.js";
import { isInstructors, isTestScript } from "../../grading/project/ownership.js";
import { countAnswerFolders, isAnswerName, withoutAnswerWords } from "../../intake/file-names.js";
import { splitTestPath } from "../../intake/test-files.js";
import { liesBelow, openCopy, pathFrom, type FoundProject } from "./project.js";

export interface Answers {
  /** Each answer under the path of the stub that it replaces. */
  files: ProjectFiles;
  /** Whether a path of the project holds an answer or belongs with one, such as its own tests. */
  holds(path: string): boolean;
}

/** A file that may be an answer, and the folder of answers that it lies in. */
interface Candidate {
  path: string;
  folder?: string;
}

const PROOF = /(^|\/)\.meta\/(proof\.ci|exemplar|example)\.\w+$/;

/** `named` is a folder, or a pattern for files. Without it, answers are known by their names. */
export async function findAnswers(project: FoundProject, named?: string): Promise<Answers> {
  const all = withDotFolders(project);
  if (named === undefined) return placeAnswers(await knownByName(all, project), all, project);
  const { root, scope } = project;
  const folder = [resolve(named), join(root, scope, named)].find(isFolder);
  const answers = folder
    ? await answersIn(folder, all, project)
    : await placeAnswers(fitting(named, all, project), all, project);
  if (answers.files.paths.some((path) => project.files.places.has(path))) return answers;
  throw new UserError(
    `--solution ${named} fits no answer to a file of the project. Give the folder that holds the answers, or a pattern in quotes, such as "**/solution/*.js".`,
  );
}

async function answersIn(
  place: string,
  all: ProjectFiles,
  project: FoundProject,
): Promise<Answers> {
  const folder = pathFrom(project.root, place);
  if (!folder.startsWith("../") && liesBelow(folder, project.scope)) {
    const candidates = all.paths.flatMap((path) =>
      liesBelow(path, folder) ? { path, folder } : [],
    );
    return placeAnswers(candidates, all, project);
  }
  const copy = openCopy(place, project);
  return { files: copy.only((path) => !isInstructors(path, copy)), holds: () => false };
}

/** A pattern may start from the project or from the working folder. */
function fitting(pattern: string, all: ProjectFiles, { root, scope }: FoundProject): Candidate[] {
  const patterns = [posix.join(scope, pattern), pathFrom(root, resolve(pattern))];
  const paths = patterns.map((each) => matching(all.paths, each)).find(({ length }) => length > 0);
  return (paths ?? []).map((path) => ({ path, folder: answerFolderOf(path, scope) }));
}

async function knownByName(all: ProjectFiles, { scope }: FoundProject): Promise<Candidate[]> {
  const isNamedSo = (path: string): boolean =>
    answerFolderOf(path, scope) !== undefined ||
    (isScriptFile(path) && isAnswerName(posix.parse(path).name));
  const named = all.paths.filter((path) =>
    /(^|\/)\./.test(path) ? PROOF.test(path) : isNamedSo(path),
  );
  if (named.length === 0) return [];
  // A quiz may well have an answer.js of its own, which its other files then import.
  const others = all.paths.filter((path) => !named.includes(path) && !/(^|\/)\./.test(path));
  const { files: used } = await usesOf(others, all, undefined);
  return named.flatMap((path) =>
    used.includes(path) ? [] : { path, folder: answerFolderOf(path, scope) },
  );
}

async function placeAnswers(
  candidates: Candidate[],
  all: ProjectFiles,
  project: FoundProject,
): Promise<Answers> {
  const stubs = project.files.only((path) => !candidates.some((each) => each.path === path));
  const work = candidates.filter(({ path }) => !isInstructors(path, all));
  const places = new Map<string, string>();
  const stubOfAnswer = new Map<Candidate, string>();
  for (const answer of work) {
    const stub = await stubOf(answer, stubs);
    if (!stub || isInstructors(stub, stubs)) continue;
    places.set(stub, all.places.get(answer.path)!);
    stubOfAnswer.set(answer, stub);
  }
  const taken = [...stubOfAnswer.keys()];
  const folders = [...new Set(taken.flatMap(({ folder }) => folder ?? []))];
  // An answer may have files of its own beside it, for which there is no stub.
  for (const { path, folder } of work.filter((each) => !taken.includes(each))) {
    const neighbour = taken.find((each) => folder !== undefined && each.folder === folder);
    if (!neighbour) continue;
    const way = posix.relative(posix.dirname(neighbour.path), path);
    places.set(posix.join(stubOfAnswer.get(neighbour)!, "..", way), all.places.get(path)!);
  }
  const modules = taken.map(({ path }) => withoutExtension(path));
  return {
    files: new ProjectFiles(places),
    holds: (path) =>
      folders.some((each) => liesBelow(path, each)) || modules.includes(splitTestPath(path).stem),
  };
}

/** Where a file would lie without its folder of answers. */
function besideFolder({ path, folder }: Candidate): string {
  return folder ? posix.join(folder, "..", path.slice(folder.length)) : path;
}

/** The stub of the same name in the same exercise, or else the one that the exercise's tests import. */
async function stubOf(answer: Candidate, stubs: ProjectFiles): Promise<string | undefined> {
  const { dir, name, ext } = posix.parse(besideFolder(answer));
  if (stubs.places.has(besideFolder(answer))) return besideFolder(answer);
  const bare = withoutAnswerWords(name.replace(/^proof\.ci$/, ""));
  if (bare !== "") {
    // The stub of solution/server.js may lie deeper, as src/server.js does.
    const deeper = stubs.paths.filter(
      (path) => liesBelow(path, dir || ".") && posix.basename(path) === bare + ext,
    );
    return stubs.find(posix.join(dir, bare + ext)) ?? (deeper.length === 1 ? deeper[0] : undefined);
  }
  const tests = stubs.paths.filter(
    (path) => liesBelow(path, dir || ".") && isTestScript(path, stubs),
  );
  const { needed } = await reachOf(tests, stubs, { provided: [] });
  const stems = tests.map((test) => splitTestPath(test).stem);
  return needed.find((path) => needed.length === 1 || stems.includes(withoutExtension(path)));
}

/** The scope's files, with those in the dot-folders beside them. */
function withDotFolders({ root, scope, files }: FoundProject): ProjectFiles {
  const own = files.only((path) => liesBelow(path, scope));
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
