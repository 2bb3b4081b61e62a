import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { UserError } from "../errors.js";
import { firstFormat, isListOf, readStored, writeStored } from "../storage/stored.js";
import type { Decisions, StoredClass } from "./types.js";

const hasStudents = ({ students }: Record<string, unknown>): boolean =>
  isListOf(students, ({ id }) => typeof id === "string");
const CLASS = firstFormat<StoredClass>(hasStudents);
const DECISIONS = firstFormat<{ students: (Decisions & { id: string })[] }>(hasStudents);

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

/** By student id. Those of a student who has left the class are kept, in case they return. */
export function loadDecisions(folder: string): Map<string, Decisions> {
  const path = join(folder, "decisions.json");
  const stored = readStored(path, DECISIONS);
  return new Map(stored?.students.map(({ id, ...decisions }) => [id, decisions]));
}

export function saveDecisions(folder: string, decisions: Map<string, Decisions>): void {
  const students = [...decisions].map(([id, decided]) => ({ id, ...decided }));
  writeStored(join(folder, "decisions.json"), DECISIONS, { students }, { durable: true });
}

/** A path as it is stored: from the output folder, so that both can move together. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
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
