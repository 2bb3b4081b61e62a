import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { findAgain } from "../../gradebook/decisions/history.js";
import { Ledger } from "../../gradebook/decisions/ledger.js";
import { byTime, type LoggedStep } from "../../gradebook/decisions/steps.js";
import { findClass, pathFrom } from "../../gradebook/folder/class-file.js";
import { publishSteps, withGradedFolder } from "../../gradebook/folder/open.js";
import type { StoredClass } from "../../gradebook/folder/stored-class.js";
import { Directory } from "../../intake/people/directory.js";
import { label, type Person } from "../../intake/people/person.js";
import type { Merged } from "./decided.js";

/** Takes in the decisions and the marking of other copies of a folder. It only reads the copies. */
export function mergeCopies(folder: string, paths: readonly string[]): Promise<Merged> {
  return withGradedFolder(folder, {}, (before, opened) => {
    // Every copy is read first, so that one which is refused leaves the folder as it was.
    const read = paths.map((path) => ({ path, ...readCopy(path, opened.stored) }));
    const copies = read.map(({ path, steps, isAlone, logs }) => {
      opened.ledger.forgetLossesIn(opened.stored, logs);
      const mergedFrom = pathFrom(folder, path);
      const taken = steps
        .map((step) =>
          step.isCommand
            ? { ...step, decisions: step.decisions.map((one) => ({ ...one, mergedFrom })) }
            : step,
        )
        .filter((step) => opened.marking.add(step));
      return { path, taken, isAlone };
    });
    opened.lostLogs = opened.ledger.lostSince(opened.stored);
    const steps = copies.flatMap(({ taken }) => taken).sort(byTime);
    return { before, book: publishSteps(opened, steps), copies };
  });
}

/** A copy is given as its folder, or as its marking/ or decisions.json, which stand for the rest. */
function readCopy(
  given: string,
  ours: StoredClass,
): { steps: LoggedStep[]; isAlone: boolean; logs: StoredClass["logs"] } {
  if (!existsSync(given)) throw new UserError(`There is no folder or file ${given}.`);
  if (given.endsWith(".jsonl")) {
    throw new UserError(`${given} is only a part of the marking. Give the folder that it is in.`);
  }
  const isFolder = statSync(given).isDirectory();
  const isLog = isFolder && basename(resolve(given)) === "marking" && !findClass(given);
  const root = isFolder && !isLog ? given : dirname(resolve(given));
  const theirs = findClass(root);
  if (theirs && theirs.assignment !== ours.assignment) {
    throw new UserError(
      `${given} holds decisions on ${theirs.assignment}, not ${ours.assignment}. Nothing was merged.`,
    );
  }
  const ledger = new Ledger(root, theirs ?? ours, isFolder ? undefined : [given]);
  const steps = [...ledger.steps.values()];
  if (!theirs && steps.length === 0) {
    throw new UserError(
      `${given} holds no results. Give a copy of the folder that gradebox grade wrote to.`,
    );
  }
  // The copy may lack a file of marking/ that this folder has, since nothing is lost then.
  const [lost] = theirs ? ledger.lostSince({ ...theirs, logs: beyond(theirs, ours) }) : [];
  if (lost) throw new UserError(`${lost} is gone or cut short. Copy it again. Nothing was merged.`);
  requireSameClass(given, theirs?.students ?? peopleIn(steps), ours);
  return {
    steps,
    logs: ledger.lengthsFor({}),
    isAlone: !isFolder && !existsSync(join(root, "marking")) && !theirs,
  };
}

/** The files of marking/ that one class remembers more of than another. */
function beyond({ logs = {} }: StoredClass, { logs: known = {} }: StoredClass): typeof logs {
  return Object.fromEntries(
    Object.entries(logs).filter(([name, steps]) => steps > (known[name] ?? 0)),
  );
}

function peopleIn(steps: readonly LoggedStep[]): Person[] {
  const people = steps.flatMap(({ decisions, edits }) => [
    ...decisions.map(({ person }) => person),
    ...edits.flatMap((edit) => ("people" in edit ? edit.people : [])),
  ]);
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
