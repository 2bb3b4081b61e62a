import { basename, join } from "node:path";
import { writeAtomically } from "../../base/storage/atomic.js";
import { findChanges } from "../../gradebook/attention/changes.js";
import { assembleBook, marksHash, termsHash } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import {
  fillGradebook,
  type FilledGradebook,
  type FillOptions,
} from "../../gradebook/fill/fill.js";
import {
  publish,
  reportPath,
  withGradedFolder,
  type FolderOptions,
} from "../../gradebook/folder/open.js";
import type { MarkChange } from "../../gradebook/folder/stored-class.js";
import { writeFeedback } from "../../gradebook/reports/student/feedback-files.js";
import { Reviewer } from "../../grading/reviewer.js";
import type { GradeResults } from "../api-types.js";
import { markedStudent } from "./marked-student.js";

export interface ReportOptions extends FillOptions, FolderOptions {
  gradebook?: string;
  /** Shows students the details of hidden checks. */
  reveal?: boolean;
}

export interface Reported {
  book: Book;
  /** The path of the class page. */
  page: string;
  results: GradeResults;
  changes: MarkChange[];
  /** The students whose feedback has to be sent some other way. */
  notInZip: string[];
  filled?: FilledGradebook & { path: string };
}

/** Writes feedback, the class page and grades.csv from stored results, and fills a gradebook. */
export function report(folder: string, options: ReportOptions): Promise<Reported> {
  const { gradebook, reveal = false } = options;
  return withGradedFolder(folder, options, async (book, sources) => {
    const { stored, records, reported = stored.students } = sources;
    // A gradebook that is refused leaves everything as it was.
    const filled =
      gradebook === undefined
        ? undefined
        : {
            ...(await fillGradebook(gradebook, book, options)),
            path: join(folder, `filled-${basename(gradebook)}`),
          };
    const marks = marksHash(book.entries);
    // The feedback explains the scale, so that is noted first.
    const scale = filled?.scale ?? stored.written?.scale;
    stored.written = { files: [], ...stored.written, feedback: marks, scale };
    const reviewer = new Reviewer(stored.outline, stored.starter);
    const { files, notInZip } = await writeFeedback(book, records, reveal, reviewer).finally(() =>
      reviewer.close(),
    );
    stored.written = { ...stored.written, terms: termsHash(book), files };
    if (filled) {
      writeAtomically(filled.path, filled.bytes);
      stored.written.gradebook = marks;
      stored.written.columns = [...new Set([filled.heading, ...(stored.written.columns ?? [])])];
    }
    const earlier = new Map(reported.map((student) => [student.id, student]));
    const changes = findChanges({ earlier, left: [] }, book, records);
    const published = assembleBook(sources);
    publish(published, sources);

    const students = book.entries.map((entry) => markedStudent(entry));
    const { assignment, seed } = stored;
    const results: GradeResults = { formatVersion: 1, assignment, seed, students };
    return { book: published, page: reportPath(folder), results, changes, notInZip, filled };
  });
}
