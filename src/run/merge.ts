import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UserError } from "../errors.js";
import { findAgain, newIn } from "../gradebook/decisions/history.js";
import type { Merged } from "../gradebook/decisions/outcomes.js";
import type { Decision } from "../gradebook/decisions/types.js";
import { MarkingLog } from "../gradebook/marking/log.js";
import { byTime, type Step } from "../gradebook/marking/steps.js";
import { findClass, historyPath, pathFrom, readHistory } from "../gradebook/store.js";
import type { StoredClass } from "../gradebook/types.js";
import { Directory } from "../intake/people/directory.js";
import { label, type Person } from "../intake/people/person.js";
import { publishDecisions, withGradedFolder } from "./folder.js";

/** Takes in the decisions and the marking of other copies of a folder. It only reads the copies. */
export function mergeCopies(folder: string, paths: readonly string[]): Promise<Merged> {
  return withGradedFolder(folder, undefined, (before, sources) => {
    // One that is refused leaves everything as it was.
    const read = paths.map((path) => ({ path, ...readCopy(path, sources.stored) }));
    let decisions: Decision[] = [];
    let steps: Step[] = [];
    const copies = read.map((copy) => {
      const known = [...sources.history, ...decisions];
      const decided = newIn(copy.history, known, pathFrom(folder, copy.path));
      const taken = copy.steps.filter((step) => sources.marking!.add(step));
      decisions = [...decisions, ...decided];
      steps = [...steps, ...taken];
      return { path: copy.path, added: decided.length, steps: taken.length, isAlone: copy.isAlone };
    });
    if (steps.length > 0) {
      new MarkingLog(folder, sources.stored.assignment).append(steps.sort(byTime));
    }
    return { before, book: publishDecisions(sources, decisions), copies };
  });
}

/** A copy is given as its folder, or as its decisions.json or marking/, which stand for the rest. */
function readCopy(
  given: string,
  ours: StoredClass,
): { history: Decision[]; steps: Step[]; isAlone: boolean } {
  if (!existsSync(given)) throw new UserError(`There is no folder or file ${given}.`);
  if (given.endsWith(".jsonl")) {
    throw new UserError(`${given} is only a part of the marking. Give the folder that it is in.`);
  }
  const isFolder = statSync(given).isDirectory();
  const isLog = isFolder && basename(resolve(given)) === "marking" && !findClass(given);
  const root = isFolder && !isLog ? given : dirname(resolve(given));
  const theirs = findClass(root);
  const found = readHistory(isFolder ? historyPath(root) : given, theirs ?? ours);
  const assignment = found?.assignment ?? theirs?.assignment;
  if (assignment !== undefined && assignment !== ours.assignment) {
    throw new UserError(
      `${given} holds decisions on ${assignment}, not ${ours.assignment}. Nothing was merged.`,
    );
  }
  const steps = new MarkingLog(root, ours.assignment).readNew();
  if (assignment === undefined && steps.length === 0) {
    throw new UserError(
      `${given} holds no results. Give a copy of the folder that gradebox grade wrote to.`,
    );
  }
  const history = found?.history ?? [];
  requireSameClass(given, theirs?.students ?? peopleIn(history, steps), ours);
  return { history, steps, isAlone: !isFolder && !theirs && steps.length === 0 };
}

function peopleIn(history: readonly Decision[], steps: readonly Step[]): Person[] {
  const people = [
    ...[...history, ...steps.flatMap(({ decisions }) => decisions)].map(({ person }) => person),
    ...steps.flatMap(({ edits }) => edits.flatMap((edit) => ("people" in edit ? edit.people : []))),
  ];
  return [...new Map(people.map((person) => [person.id, person])).values()];
}

/** Students come and go between downloads, but most of the smaller class must be in both. */
function requireSameClass(given: string, theirs: readonly Person[], ours: StoredClass): void {
  const directory = new Directory([...ours.students, ...ours.departed]);
  const strangers = theirs.filter((person) => findAgain(person, directory).length === 0);
  const shared = theirs.length - strangers.length;
  if (shared * 2 >= Math.min(theirs.length, ours.students.length)) return;
  throw new UserError(
    `${given} is of another class: ${strangers.length} of its ${theirs.length} students are not in ` +
      `this one, such as ${label(strangers[0]!)}. Nothing was merged.`,
  );
}
