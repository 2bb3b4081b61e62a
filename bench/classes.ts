import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import { seededRandom } from "../src/sandbox/values/random.js";
import { scratchFolder } from "./measure.js";

/** Text by path. */
export type Files = Record<string, string>;

/** The share of a generated class that has a mistake, and so needs its failure shrunk. */
const WRONG_SHARE = 1 / 3;

export function readFiles(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

function subfolders(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

function overlay(base: Files, over: Files): Files {
  const stem = (path: string): string => path.replace(/\.\w+$/, "");
  const replaced = new Set(Object.keys(over).map(stem));
  return {
    ...Object.fromEntries(Object.entries(base).filter(([path]) => !replaced.has(stem(path)))),
    ...over,
  };
}

/** Adds a statement to every script, so that no two students share a file and no cache can help. */
export function madeDistinct(files: Files, student: number): Files {
  const mark = (path: string, text: string): string =>
    /\.[cm]?[jt]sx?$/.test(path) ? `${text}\nvar sampleStudent${student} = ${student};\n` : text;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, mark(path, text)]));
}

/** Distinct submissions, drawn from an assignment's right solutions and its known-wrong ones. */
export function generateClass(id: string, size: number): Files[] {
  const grader = join(packageRoot, "graders", id);
  const solution = readFiles(join(grader, "solution"));
  const right = [
    solution,
    ...subfolders(join(grader, "right")).map((each) => overlay(solution, readFiles(each))),
  ];
  const wrong = subfolders(join(grader, "wrong"))
    .flatMap(subfolders)
    .map((each) => overlay(solution, readFiles(each)));
  const random = seededRandom(1);
  return Array.from({ length: size }, (_, student) => {
    const kinds = random() < WRONG_SHARE ? wrong : right;
    return madeDistinct(kinds[Math.floor(random() * kinds.length)]!, student);
  });
}

export function studentId(index: number): string {
  return `s${String(index + 1).padStart(4, "0")}`;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Writes one subfolder for each student, and returns the class's folder. */
export function writeClass(students: Files[]): string {
  const folder = scratchFolder();
  students.forEach((files, index) => writeFiles(join(folder, studentId(index)), files));
  return folder;
}
