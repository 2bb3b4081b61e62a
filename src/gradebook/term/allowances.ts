// A term leaves late-days.json in each assignment's folder, so that every later command there
// honours the budget without opening the other assignments.
import { existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { quoted } from "../../base/text/command-line.js";
import { Directory } from "../../intake/people/directory.js";
import type { Student } from "../../intake/types.js";
import type { BookEntry } from "../book-types.js";
import type { Allowance, Rules } from "../course/rules.js";
import { findAgain } from "../decisions/history.js";
import { hashOfFile } from "../folder/records.js";
import type { Attention, Mark } from "../types.js";
import { ALLOWANCES_FORMAT, type Allowances, type TermLink } from "./link.js";

function pathIn(folder: string): string {
  return join(folder, "late-days.json");
}

export function readAllowances(folder: string): Allowances | undefined {
  return readStored(pathIn(folder), ALLOWANCES_FORMAT);
}

export function saveAllowances(folder: string, allowances: Allowances): void {
  writeStored(pathIn(folder), ALLOWANCES_FORMAT, allowances);
}

export function removeAllowances(folder: string): void {
  rmSync(pathIn(folder), { force: true });
}

/** The rules with the late days that a term, if there is one, has left each student here. */
export function withLateDays(rules: Rules, folder: string, students: readonly Student[]): Rules {
  const stored = readAllowances(folder);
  if (!stored) return { ...rules, lateDays: undefined, term: undefined };
  const directory = new Directory(students);
  const changes = changesElsewhere(folder, stored);
  const doubt = changes.join(" ") || undefined;
  const lateDays = new Map<string, Allowance>();
  const planned = new Map<string, number>();
  let isAnyLost = false;
  for (const { person, used, ...own } of stored.students) {
    const [student, rival] = findAgain(person, directory);
    if (!student || rival) isAnyLost ||= used > 0;
    else {
      const available = Math.min(own.available, lateDays.get(student.id)?.available ?? Infinity);
      lateDays.set(student.id, { available, doubt: own.doubt ?? doubt });
      planned.set(student.id, used);
    }
  }
  if (stored.students.length === 0) return { ...rules, lateDays, term: { stored, changes } };
  for (const { id } of students.filter(({ id }) => !lateDays.has(id))) {
    lateDays.set(id, { available: 0, doubt: "They joined the class after the term was run." });
  }
  const isOutdated = isAnyLost || stored.due !== rules.deadlines?.terms.due;
  return { ...rules, lateDays, term: { stored, changes, planned, isOutdated } };
}

/** What has happened since the term was run, in its own files and in its other folders. */
function changesElsewhere(folder: string, stored: Allowances): string[] {
  const here = (path: string): string => relative(".", resolve(folder, path));
  if (!existsSync(here(stored.term))) return [];
  const edited = Object.entries(stored.settings).filter(
    ([path, hash]) => existsSync(here(path)) && hashOfFile(here(path)) !== hash,
  );
  return [
    ...edited.map(([path]) => `${here(path)} has changed.`),
    ...stored.others
      .map(here)
      .filter(hasChanged)
      .map((other) => `The late days needed in ${other} have changed.`),
  ];
}

/** Changes whenever the term's page would. */
export function termMarksHash(entries: readonly { student: Student; mark: Mark }[]): string {
  return hashOf(
    entries.map(({ student, mark }) => [
      student.id,
      mark.status,
      mark.soFar,
      mark.outOf,
      mark.late,
    ]),
  );
}

/** Whether late days are spent here otherwise than the term planned, or are owed to a newcomer. */
function spendingDiffers(
  { planned, isOutdated }: TermLink,
  entries: readonly BookEntry[],
): boolean {
  if (!planned) return false;
  const differs = ({ student: { id }, mark }: BookEntry): boolean =>
    planned.has(id) ? planned.get(id) !== (mark.lateDays?.used ?? 0) : mark.late !== null;
  return isOutdated === true || entries.some(differs);
}

/** Stores whether the spending here has changed, since the term's other assignments depend on it. */
export function recordSpending(
  folder: string,
  term: TermLink,
  entries: readonly BookEntry[],
): void {
  const hasChanged = spendingDiffers(term, entries) || undefined;
  // The marking page may hold an older reading than the file's.
  const stored = readAllowances(folder);
  if (stored && stored.hasChanged !== hasChanged) saveAllowances(folder, { ...stored, hasChanged });
}

/** Why the term needs running again, if it does. */
export function termAttention(
  folder: string,
  term: TermLink | undefined,
  entries: readonly BookEntry[],
): Attention[] {
  if (!term) return [];
  const { stored } = term;
  const file = relative(".", resolve(folder, stored.term));
  const tell = (title: string, texts: string[]): Attention[] => [
    { topic: "feedback", title, items: texts.map((text) => ({ text })) },
  ];
  if (!existsSync(file)) {
    if (!term.planned) return [];
    return tell("The term file is gone", [
      `The late days of ${file} still count. Run gradebox term on its new place, or delete ${pathIn(folder)} to take them back.`,
    ]);
  }

  const causes = [
    ...term.changes,
    ...(spendingDiffers(term, entries) ? ["The late days needed here have changed."] : []),
  ];
  const cure = `Run gradebox term ${quoted(file)} again.`;
  if (causes.length > 0) {
    return tell("Late days may be wrong until the term is run again", [...causes, cure]);
  }
  const isCurrent = termMarksHash(entries) === stored.marks;
  return isCurrent ? [] : tell("The term's page, CSV and gradebook have older marks", [cure]);
}

function hasChanged(folder: string): boolean {
  try {
    return readAllowances(folder)?.hasChanged === true;
  } catch (error) {
    // Damage in another assignment's folder is no reason to stop a command in this one.
    if (error instanceof UserError) return true;
    throw error;
  }
}
