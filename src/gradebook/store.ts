import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { UserError } from "../errors.js";
import { writeAtomically } from "../storage/atomic.js";
import { readStored, writeStored, type StoredFormat } from "../storage/stored.js";
import type { Decision } from "./decisions/types.js";
import { migrateClass, migrateDecisions } from "./stored/release-1.js";
import { checked, classSchema, historySchema } from "./stored/schemas.js";
import type { StoredClass } from "./types.js";

interface StoredHistory {
  assignment: string;
  history: Decision[];
  /** Only in memory: the file has yet to be written in this format. */
  isMigrated?: boolean;
}

const CLASS: StoredFormat<StoredClass> = {
  version: 2,
  parse: (fields, version) => checked(classSchema, version === 1 ? migrateClass(fields) : fields),
};

/** Format 1 names students only by their ids in the class beside it. */
function historyFormat(stored?: StoredClass): StoredFormat<StoredHistory> {
  function parse(fields: unknown, version: number): StoredHistory | undefined {
    if (version > 1) return checked(historySchema, fields);
    const history = migrateDecisions(fields, stored?.students ?? []);
    return { assignment: stored?.assignment ?? "", history, isMigrated: true };
  }
  return { version: 2, parse };
}

export function findClass(folder: string): StoredClass | undefined {
  return readStored(join(folder, "class.json"), CLASS);
}

export function requireClass(folder: string): void {
  if (existsSync(join(folder, "class.json"))) return;
  throw new UserError(
    existsSync(join(folder, "results"))
      ? `The grading in ${folder} did not finish. Run the same gradebox grade command to resume it.`
      : `${folder} holds no results. Give the folder that gradebox grade wrote to.`,
  );
}

export function saveClass(folder: string, stored: StoredClass): void {
  writeStored(join(folder, "class.json"), CLASS, stored, { durable: true });
}

export function historyPath(folder: string): string {
  return join(folder, "decisions.json");
}

export function readHistory(path: string, stored?: StoredClass): StoredHistory | undefined {
  return readStored(path, historyFormat(stored));
}

/** Call it under the folder's lock. An old file is brought up to date before its class changes. */
export function loadHistory(folder: string, stored: StoredClass | undefined): Decision[] {
  const found = readHistory(historyPath(folder), stored);
  if (found?.isMigrated && stored) saveHistory(folder, stored.assignment, found.history);
  return found?.history ?? [];
}

export function saveHistory(folder: string, assignment: string, history: Decision[]): void {
  writeStored(historyPath(folder), historyFormat(), { assignment, history }, { durable: true });
}

/** A path as it is stored: from the output folder, so that both can move together. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Where a folder keeps its course file's text, for a marker who has been given only the folder. */
export function courseCopyPath(folder: string): string {
  return join(folder, "results", "course.yml");
}

export function copyCourse(folder: string, { course }: StoredClass): void {
  const path = course === undefined ? undefined : resolve(folder, course);
  if (path && existsSync(path)) writeAtomically(courseCopyPath(folder), readFileSync(path));
}

/** The file given by a flag, or else the one remembered. `false` forgets it. */
export function chooseFile(
  folder: string,
  flag: "course" | "roster",
  given: string | false | undefined,
  stored: StoredClass | undefined,
): string | undefined {
  if (given === false) return undefined;
  if (given !== undefined) {
    if (existsSync(given)) return given;
    throw new UserError(`The ${flag} file ${given} does not exist.`);
  }
  if (stored?.[flag] === undefined) return undefined;
  const path = relative(".", resolve(folder, stored[flag]));
  if (existsSync(path)) return path;
  throw new UserError(
    `${folder} was graded with the ${flag} file ${path}, which is gone. ` +
      `Run gradebox ${flag === "course" ? "report" : "grade"} with --${flag} and its new place, or with --no-${flag}.`,
  );
}
