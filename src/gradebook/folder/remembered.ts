// A graded folder remembers its course file and its roster by their paths from the folder. After
// the folder is copied or moved, such a path may lead to another assignment's file, or to none.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { pathFrom } from "./class-file.js";
import { hashOfFile } from "./records.js";
import type { RememberedFile, StoredClass } from "./stored-class.js";

export interface ChosenFile {
  /** What to read. */
  path: string;
  /** What the class is to remember. */
  remembered: RememberedFile;
}

export interface CourseFile extends Pick<ChosenFile, "path"> {
  /** Set where `path` is the folder's own copy: its copy of the standings, and a note on why. */
  standings?: string;
  note?: string;
}

/** A flag's file, `false` to forget the remembered one, or undefined to use it. */
type FileFlag = string | false | undefined;

export function chooseRoster(
  folder: string,
  given: FileFlag,
  stored: StoredClass | undefined,
): ChosenFile | undefined {
  return choose(folder, "roster", given, stored?.roster, (cause) => {
    throw new UserError(`${cause} Give the right one with --roster, or grade with --no-roster.`);
  });
}

export function chooseCourse(
  folder: string,
  given: FileFlag,
  stored: StoredClass | undefined,
): (ChosenFile & CourseFile) | undefined {
  return choose(folder, "course", given, stored?.course, (cause, remembered) => {
    const { course: path, standings } = copiesIn(folder);
    const cure = "To use another file, run gradebox report with --course.";
    if (!existsSync(path)) throw new UserError(`${cause} ${cure} To use none, give --no-course.`);
    const beside = relative(".", resolve(folder, remembered.path));
    // An earlier release did not record the file's place, so it may be the same file, edited.
    if (remembered.seen?.places.length === 0 && existsSync(beside)) {
      throw new UserError(
        `${beside} is not as it was when ${folder} was last used, and may be another assignment's. Run gradebox report with --course ${beside} to use it, or with --course ${path} to keep the earlier rules.`,
      );
    }
    const note = `${cause} The folder's own copy of the rules is used. ${cure}`;
    return { path, remembered, standings, note };
  });
}

/** The remembered file, if what lies at its path is still that file, edited or not. */
export function findRemembered(folder: string, file: RememberedFile): string | undefined {
  const path = relative(".", resolve(folder, file.path));
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const { seen } = file;
  const isOwn = !seen || seen.places.includes(placeOf(path)) || seen.text === hashOfFile(path);
  return isOwn ? path : undefined;
}

/** Keeps the rules in the folder, for when it is opened away from its course file. */
export function copyRules(folder: string, course: string | undefined, standings?: string): void {
  const copies = copiesIn(folder);
  for (const [from, to] of [
    [course, copies.course],
    [standings, copies.standings],
  ]) {
    if (from && from !== to && existsSync(from)) writeAtomically(to!, readFileSync(from));
  }
}

function choose<Fallback>(
  folder: string,
  kind: "course" | "roster",
  given: FileFlag,
  known: RememberedFile | undefined,
  whenLost: (cause: string, known: RememberedFile) => Fallback,
): ChosenFile | Fallback | undefined {
  if (given === false || (given === undefined && !known)) return undefined;
  const path = given ?? findRemembered(folder, known!);
  if (path === undefined) {
    const place = relative(".", resolve(folder, known!.path));
    const cause = existsSync(place)
      ? `${folder} has moved, and ${place} is not the ${kind} file that it was graded with.`
      : `${folder} was graded with the ${kind} file ${place}, which is gone.`;
    return whenLost(cause, known!);
  }
  if (!existsSync(path)) throw new UserError(`The ${kind} file ${path} does not exist.`);
  if (statSync(path).isDirectory()) throw new UserError(`${path} is a folder, not a ${kind} file.`);
  const fromFolder = pathFrom(folder, path);
  // A folder that a sync tool shares has its file at one place on each machine.
  const others = known?.path === fromFolder ? (known.seen?.places ?? []) : [];
  const seen = { places: [...new Set([...others, placeOf(path)])], text: hashOfFile(path) };
  return { path, remembered: { path: fromFolder, seen } };
}

function placeOf(path: string): string {
  return hashOf(realpathSync.native(path));
}

function copiesIn(folder: string): { course: string; standings: string } {
  const results = join(folder, "results");
  return { course: join(results, "course.yml"), standings: join(results, "standings.json") };
}
