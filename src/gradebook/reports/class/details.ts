import type { Book, BookEntry } from "../../book-types.js";
import { shownComments } from "../../comments/shown.js";
import type { Records } from "../../folder/records.js";
import { termsOf } from "../../marks/explanation.js";
import { describeHistory, staffNotes } from "../../wording.js";
import { partFiles } from "../student/part-files.js";
import { unsealed, type ShownCheck } from "../student/redact.js";
import { shownFiles } from "../student/shown-files.js";
import type { StudentDetails } from "./types.js";

/** Characters of source in the whole page, shared evenly, so that a browser can always open it. */
const SOURCE_BUDGET = 60_000_000;
const MOST_FOR_ONE = 300_000;

export function plainPasses({ stored }: Book): ShownCheck[] {
  return stored.outline.checks.map(({ part, title, points }) => {
    return { part, title, status: "passed", points, maxPoints: points, sealed: false, message: "" };
  });
}

/** Returns what gives one student's details, for staff: nothing in them is sealed. */
export function detailsOf(book: Book, records: Records): (entry: BookEntry) => StudentDetails {
  const { checks: outline } = book.stored.outline;
  const indexes = new Map(outline.map(({ id }, index) => [id, index]));
  const allowance = Math.min(MOST_FOR_ONE, SOURCE_BUDGET / book.entries.length);
  return (entry) => {
    const { student, mark } = entry;
    const { checks, ...result } = entry.result;
    const sources = records.sourcesOf(student.records[0]!);
    const terms = termsOf(book, entry);
    const comments = shownComments(entry);
    const shown = shownFiles(sources, book.stored.starter, checks.map(unsealed), comments);
    const { files, cut } = within(allowance, shown.files);
    const isTimeUnsaid = terms.handedIn && (mark.status === "excused" || !(terms.due || mark.late));
    return {
      ...{ result, ...shown, files, mark, terms, comments },
      checks: checks.map((check) => {
        const index = indexes.get(check.id)!;
        const isPlain = check.status === "passed" && !check.message;
        if (isPlain && check.title === outline[index]!.title) return index;
        return unsealed(check.failure ? { ...check, message: "" } : check);
      }),
      partFiles: partFiles(outline, entry.result, sources),
      notes: [
        ...staffNotes(entry),
        ...cut.map((path) => `${path} is too long for this page. The student's feedback has it.`),
      ],
      history: [
        ...(isTimeUnsaid ? [`Handed in ${terms.handedIn}`] : []),
        ...(student.group ? [`Group: ${student.group.join(", ")}`] : []),
        ...describeHistory(entry.history, book.course.showTime),
      ],
    };
  };
}

/** The shortest files that fit, in their own order, and the paths of the others. */
function within(
  allowance: number,
  files: Record<string, string>,
): { files: Record<string, string>; cut: string[] } {
  let left = allowance;
  const cut = new Set<string>();
  for (const [path, text] of Object.entries(files).sort((a, b) => a[1].length - b[1].length)) {
    left -= text.length;
    if (left < 0) cut.add(path);
  }
  const kept = Object.entries(files).filter(([path]) => !cut.has(path));
  return { files: Object.fromEntries(kept), cut: [...cut] };
}
