import { UserError } from "../../base/errors.js";
import type { Book, BookEntry } from "../../gradebook/book-types.js";
import type { Marking } from "../../gradebook/decisions/marking.js";
import type { LoggedStep } from "../../gradebook/decisions/steps.js";
import type { Signature } from "../../gradebook/decisions/types.js";
import type { Records } from "../../gradebook/folder/records.js";
import type { RubricItem } from "../../grading/assignment/types.js";

/** What an action is judged against, and the id and signature of the step that it will become. */
export interface StepContext {
  id: string;
  signature: Signature;
  /** Stands for this copy of the folder. */
  copy: string;
  book: Book;
  entries: ReadonlyMap<string, BookEntry>;
  marking: Marking;
  records: Records;
}

/** A step without its id and signature. */
export type StepBody = Pick<LoggedStep, "summary"> &
  Partial<Pick<LoggedStep, "edits" | "decisions" | "undoes">>;

/** The marker was looking at files that a regrade has since replaced. */
export class StaleWorkError extends UserError {
  constructor() {
    super(
      "A regrade has brought in newer files, so nothing was stored. Look at them and try again.",
    );
  }
}

export function entryFor(
  { student, files }: { student: string; files?: string },
  { entries }: Pick<StepContext, "entries">,
): BookEntry {
  const entry = entries.get(student);
  if (!entry) throw new UserError(`No student in this class has the id "${student}".`);
  if (files !== undefined && files !== entry.student.files) throw new StaleWorkError();
  return entry;
}

/**
 * An entry without the decisions and comments that had not reached the marker's page. An action that
 * arrives late then replaces only what it would have replaced in a copy of the folder.
 */
export function asSeen(
  entry: BookEntry,
  { student, basedOn }: { student: string; basedOn?: string[] },
  context: StepContext,
): BookEntry {
  if (!basedOn) return entry;
  // A group's members have a decision each, under one signature.
  const unseen = entryFor({ student }, context).history.filter(({ id }) => !basedOn.includes(id));
  const history = entry.history.filter(
    ({ by, at }) => !unseen.some((one) => one.by === by && one.at === at),
  );
  const comments = entry.marking.comments.filter(({ id }) => basedOn.includes(id));
  return { ...entry, history, marking: { ...entry.marking, comments } };
}

/** The rubric item, if it is worth at least `points`. */
export function itemFor(id: string, points: number, { book: { rubric } }: StepContext): RubricItem {
  const item = rubric.find((one) => one.id === id);
  if (item && points <= item.points) return item;
  if (item) throw new UserError(`${points} is more than ${item.title} is worth: ${item.points}.`);
  const ids = rubric.map((one) => one.id).join(", ");
  throw new UserError(
    ids
      ? `There is no rubric item "${id}". The items are: ${ids}.`
      : 'There is no rubric, so there are no points to give. Add one under "rubric:" in a course file.',
  );
}
