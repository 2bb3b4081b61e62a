import { plural } from "../../base/text/plural.js";
import { formatPoints } from "../../base/text/points.js";
import { printableLine } from "../../base/text/printable.js";
import { formatTable } from "../../base/text/table.js";
import { wholeScore } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import type { MarkChange } from "../../gradebook/folder/stored-class.js";
import type { Attention } from "../../gradebook/types.js";
import { describeChange, remarksOn } from "../../gradebook/wording.js";
import { label } from "../../intake/people/person.js";

const LINES_SHOWN = 10;

export function classTableText(book: Book): string {
  const { entries, stored } = book;
  const hasNames = entries.some(({ result }) => result.name !== result.id);
  const who = hasNames ? ["Id", "Name"] : ["Student"];
  const figures = [
    ...stored.outline.parts,
    `Checks/${formatPoints(entries[0]?.result.maxScore ?? 0)}`,
    `Mark/${formatPoints(entries[0]?.mark.outOf ?? 0)}`,
  ];
  const figure = (points: number | null, maximum: number): string =>
    points === null ? "-" : formatPoints(points, maximum);
  const rows = entries.map((entry) => {
    const { result, mark } = entry;
    return [
      ...(hasNames ? [result.id, result.name] : [result.id]),
      ...mark.parts.map(({ points, maxPoints }) => figure(points, maxPoints)),
      figure(wholeScore(book, entry), result.maxScore),
      figure(mark.soFar, mark.outOf) + (mark.status === "unmarked" ? "*" : ""),
      remarksOn(entry).join(", "),
    ];
  });
  const numeric = figures.map((_, index) => who.length + index);
  const table = formatTable([[...who, ...figures, "Remarks"], ...rows], numeric);
  const awaitsRubric = entries.some(({ mark }) => mark.status === "unmarked");
  return awaitsRubric ? `${table}\n* So far: rubric items are still unmarked.` : table;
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
    return listText(title, firstLines(lines, "report.html"), cure);
  });
}

export function changesText(changes: readonly MarkChange[]): string {
  if (changes.length === 0) return "No score changed since the last run.";
  const lines = changes.map((change) => `${label(change)}: ${describeChange(change)}`);
  return listText(`Changed since the last run (${plural(changes.length, "student")})`, lines);
}

/** The first few lines of a list, and a count of the rest, which are in `page`. */
export function firstLines(lines: string[], page: string): string[] {
  const left = lines.length - LINES_SHOWN;
  return left > 0 ? [...lines.slice(0, LINES_SHOWN), `and ${left} more, in ${page}`] : lines;
}

export function listText(title: string, lines: readonly string[], cure?: string): string {
  const body = cure ? [...lines, `→ ${cure}`] : lines;
  return [`${title}:`, ...body.map((line) => `  ${line}`)].map(printableLine).join("\n");
}
