import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { quoted } from "../../base/text/command-line.js";
import { assembleBook, staleFiles } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import { pathFrom } from "../../gradebook/folder/class-file.js";
import { publish, withGradedFolder, type GradedFolder } from "../../gradebook/folder/open.js";
import { hashOfFile } from "../../gradebook/folder/records.js";
import { renderTermCsv } from "../../gradebook/reports/term/csv.js";
import { renderTermPage } from "../../gradebook/reports/term/page.js";
import {
  readAllowances,
  removeAllowances,
  saveAllowances,
  termMarksHash,
  withLateDays,
} from "../../gradebook/term/allowances.js";
import { readTermFile, type ListedAssignment, type TermFile } from "../../gradebook/term/file.js";
import { fillTermGradebook, type FilledTerm } from "../../gradebook/term/fill.js";
import { cellsHash, LAST_RUN, readLastRun, saveLastRun } from "../../gradebook/term/last-run.js";
import type { TermAssignment } from "../../gradebook/term/seats.js";
import { assembleTerm, type Term } from "../../gradebook/term/term.js";
import type { TermResults } from "../../gradebook/term/types.js";
import { personOf, type Person } from "../../intake/people/person.js";
import { readRoster } from "../../intake/roster/roster.js";
import type { TermOptions } from "../api-types.js";

const [PAGE, CSV] = ["term.html", "term.csv"];

export interface SettledTerm {
  results: TermResults;
  page: string;
  csv: string;
  filled?: FilledTerm & { path: string };
  /** What this run did to the assignments' own folders. */
  effects: { title: string; lines: string[] }[];
}

type Opened = TermAssignment & { sources: GradedFolder };

/** Does the work of `term`, and also returns what the command line prints about it. */
export async function settleTerm(options: TermOptions): Promise<SettledTerm> {
  const file = readTermFile(options.file);
  const out = options.out ?? join(dirname(file.path), "gradebox-out", parse(file.path).name);
  requireOutputFolder(out, { page: PAGE, others: [CSV], signs: [LAST_RUN] });
  const before = readLastRun(out);

  return withAssignments(file.assignments, async (opened) => {
    // The term and the gradebook are worked out first, so that a refusal leaves every file as it was.
    const term = assembleTerm(file, opened, await readTermRoster(file, opened));
    const { gradebook } = options;
    const filled =
      gradebook === undefined
        ? undefined
        : {
            ...(await fillTermGradebook(gradebook, term.seats, options)),
            path: join(out, `filled-${basename(gradebook)}`),
          };
    const adopted = opened.flatMap(({ name, folder, rules }) => {
      const other = rules.term?.planned && resolve(folder, rules.term.stored.term);
      const isRival = other && other !== resolve(file.path) && existsSync(other);
      return isRival ? `${name} had its late days from ${relative(".", other)}.` : [];
    });
    const released = await release(file, [
      ...before.folders.map((folder) => resolve(out, folder)),
      ...opened.flatMap(({ folder, rules }) =>
        (rules.term?.stored.others ?? []).map((other) => resolve(folder, other)),
      ),
    ]);

    const folders = opened.map(({ folder }) => pathFrom(out, folder));
    saveLastRun(out, { ...before, folders });
    for (const one of opened) saveShare(file, term, one, opened);
    const books = opened.map(({ sources }) => republish(sources));

    const { results } = term;
    const named = new Map(opened.map(({ name, book }) => [name, book]));
    writeAtomically(join(out, CSV), renderTermCsv(results));
    writeAtomically(join(out, PAGE), renderTermPage(results, out, named));
    const cells = cellsHash(results);
    const gradebooks = { ...before.filled, ...(filled && { [basename(filled.path)]: cells }) };
    if (filled) {
      writeAtomically(filled.path, filled.bytes);
      saveLastRun(out, { folders, filled: gradebooks });
    }
    const staleGradebooks = Object.entries(gradebooks).flatMap(([name, then]) =>
      then === cells ? [] : `${join(out, name)}: run gradebox term with --gradebook again.`,
    );
    const effects = [
      { title: "Taken over from another term file, as a folder has only one", lines: adopted },
      {
        title: "Not in the term any more, so marked without late days",
        lines: released.map(({ folder }) => folder),
      },
      {
        title: "Now out of date, so not to be uploaded",
        lines: [...staleGradebooks, ...[...books, ...released].flatMap(staleIn)],
      },
    ].filter(({ lines }) => lines.length > 0);
    return { results, page: join(out, PAGE), csv: join(out, CSV), filled, effects };
  });
}

/** Holds every folder at once, so that no other command changes one half way. */
function withAssignments<Result>(
  listed: readonly ListedAssignment[],
  work: (opened: Opened[]) => Promise<Result>,
  opened: Opened[] = [],
): Promise<Result> {
  const next = listed[opened.length];
  if (!next) return work(opened);
  return withGradedFolder(next.folder, {}, (book, sources) =>
    withAssignments(listed, work, [...opened, { ...next, book, rules: sources.rules, sources }]),
  );
}

/** Writes an assignment's reports again, with the late days that its folder now holds. */
function republish(sources: GradedFolder): Book {
  const rules = withLateDays(sources.rules, sources.folder, sources.stored.students);
  const book = assembleBook({ ...sources, rules });
  publish(book, sources);
  return book;
}

async function readTermRoster({ roster }: TermFile, opened: readonly Opened[]): Promise<Person[]> {
  if (roster === undefined) return [];
  const expected = opened.flatMap(({ book }) => book.stored.students);
  const { rows } = await readRoster(roster, expected);
  return rows.filter(({ isDummy }) => !isDummy).map(personOf);
}

function saveShare(file: TermFile, term: Term, one: Opened, all: readonly Opened[]): void {
  const { folder } = one;
  const seats = term.seats.get(one)!;
  const sharing = term.hasBudget ? all : [];
  const courses = sharing.flatMap(({ sources }) => sources.coursePath ?? []);
  const settings = [file.path, ...(file.roster === undefined ? [] : [file.roster]), ...courses];
  saveAllowances(folder, {
    term: pathFrom(folder, file.path),
    others: sharing.filter((other) => other !== one).map((other) => pathFrom(folder, other.folder)),
    settings: Object.fromEntries(
      settings.map((path) => [pathFrom(folder, path), hashOfFile(path)]),
    ),
    due: one.rules.deadlines?.terms.due,
    marks: termMarksHash(seats.map(({ entry }) => entry)),
    students: (term.hasBudget ? seats : []).map(({ entry: { student, mark }, allowance }) => {
      return { person: personOf(student), ...allowance, used: mark.lateDays?.used ?? 0 };
    }),
  });
}

/** Takes this term's late days out of the folders that it has stopped listing. */
async function release(file: TermFile, candidates: readonly string[]): Promise<Book[]> {
  const listed = new Set(file.assignments.map(({ folder }) => realpathSync.native(folder)));
  const books: Book[] = [];
  for (const path of new Set(candidates)) {
    const folder = relative(".", path) || ".";
    const term = readAllowances(folder)?.term;
    if (term === undefined || resolve(folder, term) !== resolve(file.path)) continue;
    if (listed.has(realpathSync.native(folder))) continue;
    const book = await withGradedFolder(folder, {}, (_, sources) => {
      removeAllowances(folder);
      return republish(sources);
    }).catch((error: unknown) => {
      if (error instanceof UserError) error.message += ` It is opened since it has left the term.`;
      throw error;
    });
    books.push(book);
  }
  return books;
}

function staleIn(book: Book): string[] {
  const { folder } = book;
  const { feedback, gradebook } = staleFiles(book);
  const command = `gradebox report ${quoted(folder)}`;
  return [
    feedback && `The feedback in ${folder}: run ${command} again.`,
    gradebook && `The filled-in gradebook in ${folder}: run ${command} --gradebook again.`,
  ].filter((text) => text !== false);
}
