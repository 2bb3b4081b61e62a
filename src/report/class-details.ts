import type { Records } from "../gradebook/records.js";
import type { Book, BookEntry } from "../gradebook/types.js";
import { describeHistory } from "../gradebook/wording.js";
import { jsonScript } from "../text/html.js";
import { unsealed } from "./redact.js";
import type { StudentView } from "./student-view.js";

/** Characters of source in the whole page, shared evenly, so that a browser can always open it. */
const SOURCE_BUDGET = 60_000_000;
const MOST_FOR_ONE = 300_000;

/** Each student's details as data, which the page parses and draws only when they are opened. */
export function studentDetails(book: Book, records: Records): Buffer[] {
  const allowance = Math.min(MOST_FOR_ONE, SOURCE_BUDGET / book.entries.length);
  return book.entries.map((entry, index) => {
    const files = records.sourcesOf(entry.student.records[0]!)?.files ?? {};
    const checks = entry.result.checks.map((check) =>
      unsealed(check.failure ? { ...check, message: "" } : check),
    );
    const view: StudentView = {
      title: book.stored.outline.title,
      result: { ...entry.result, checks },
      files: within(allowance, files),
      mark: entry.mark,
      notes: staffNotes(entry),
    };
    return Buffer.from(jsonScript(`student-${index}`, view).markup);
  });
}

function staffNotes(entry: BookEntry): string[] {
  const { submittedAt, group } = entry.student;
  return [
    ...(entry.doubt ? [entry.doubt] : []),
    ...describeHistory(entry.history),
    ...(submittedAt ? [`Handed in ${submittedAt.replace("T", " ")}`] : []),
    ...(group ? [`Group: ${group.join(", ")}`] : []),
  ];
}

function within(allowance: number, files: Record<string, string>): Record<string, string> {
  let left = allowance;
  const cut = new Set<string>();
  for (const [path, text] of Object.entries(files).sort((a, b) => a[1].length - b[1].length)) {
    left -= text.length;
    if (left < 0) cut.add(path);
  }
  const notice = "(Too long for this page. The student's feedback file has it.)";
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, cut.has(path) ? notice : text]),
  );
}
