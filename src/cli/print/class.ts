import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import { formatTable } from "../../base/text/table.js";
import type { Book } from "../../gradebook/book-types.js";
import type { Attention, MarkChange } from "../../gradebook/types.js";
import { describeChange } from "../../gradebook/wording.js";
import { label } from "../../intake/people/person.js";
import { classRows } from "./class-rows.js";

const LINES_SHOWN = 10;

export function classTableText(book: Book): string {
  const { header, numeric, rows, footnote } = classRows(book);
  const table = formatTable([header, ...rows.map((row) => row.map(({ text }) => text))], numeric);
  return `${table}\n${footnote}`.trimEnd();
}

/** One block of text for each thing that needs attention: all of them, or those on `topics`. */
export function attentionText(
  { attention, entries }: Book,
  topics?: Attention["topic"][],
): string[] {
  const labels = new Map(entries.map(({ student }) => [student.id, label(student)]));
  const wanted = attention.filter(({ topic }) => topics?.includes(topic) ?? true);
  return wanted.map(({ title, items, cure }) => {
    const lines = items.map(({ id, text }) =>
      [id && labels.get(id), text].filter(Boolean).join(": "),
    );
    const left = lines.length - LINES_SHOWN;
    const more = left > 0 ? [`and ${left} more, in report.html`] : [];
    return listText(title, [...lines.slice(0, LINES_SHOWN), ...more], cure);
  });
}

export function changesText(changes: readonly MarkChange[]): string {
  if (changes.length === 0) return "No score changed since the last run.";
  const lines = changes.map((change) => `${label(change)}: ${describeChange(change)}`);
  return listText(`Changed since the last run (${plural(changes.length, "student")})`, lines);
}

export function listText(title: string, lines: readonly string[], cure?: string): string {
  const body = cure ? [...lines, `→ ${cure}`] : lines;
  return [`${title}:`, ...body.map((line) => `  ${line}`)].map(printableLine).join("\n");
}
