import { UserError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { assembleBook } from "../../gradebook/book.js";
import type { Book, BookEntry } from "../../gradebook/book-types.js";
import { attachHistory } from "../../gradebook/decisions/history.js";
import {
  decideExcuse,
  decideOverride,
  type OverrideRequest,
} from "../../gradebook/decisions/override.js";
import type { Decision } from "../../gradebook/decisions/types.js";
import {
  publishDecisions,
  readGradedFolder,
  sign,
  withGradedFolder,
} from "../../gradebook/folder/open.js";
import { Directory, soleOf, whyNotFound } from "../../intake/people/directory.js";
import type { Decided, PersonHistory } from "./decided.js";

export interface DecideOptions extends OverrideRequest {
  /** Who is deciding. */
  as?: string;
}

export function override(folder: string, who: string, options: DecideOptions): Promise<Decided> {
  return decide(folder, who, (entry, book) =>
    decideOverride(entry, options, sign(options.as), book),
  );
}

export function excuse(folder: string, who: string, options: DecideOptions): Promise<Decided> {
  return decide(folder, who, (entry) => decideExcuse(entry, options, sign(options.as)));
}

function decide(
  folder: string,
  who: string,
  make: (entry: BookEntry, book: Book) => Decision[],
): Promise<Decided> {
  return withGradedFolder(folder, {}, (book, sources) => {
    const index = indexOfStudent(book, who);
    const before = book.entries[index]!;
    const published = publishDecisions(sources, make(before, book));
    const hasLatePolicy = sources.rules.late !== undefined;
    return { book: published, before, after: published.entries[index]!, hasLatePolicy };
  });
}

function indexOfStudent({ stored: { students } }: Book, text: string): number {
  const found = new Directory(students).lookUp(text, text);
  const student = soleOf(found);
  if (student) return students.indexOf(student);
  throw new UserError(`In this class, ${whyNotFound(text, found)}. Give an id from grades.csv.`);
}

/** The decisions about one student, or about each person who has any, in the class or not. */
export async function listHistory(folder: string, who?: string): Promise<PersonHistory[]> {
  const opened = await readGradedFolder(folder);
  const book = assembleBook(opened);
  const all = book.entries.map(({ student: { id, name }, history }) => ({ id, name, history }));
  if (who !== undefined) return [all[indexOfStudent(book, who)]!];
  const { unattached } = attachHistory(opened.marking.decisions(), book.stored.students);
  const others = [...groupBy(unattached, ({ person }) => person.id)].map(([id, history]) => ({
    id,
    name: history[0]!.person.name,
    history,
  }));
  return [...all.filter(({ history }) => history.length > 0), ...others];
}
