import { formatTable } from "../../base/text/table.js";
import { markText } from "../../gradebook/reports/term/wording.js";
import type { FilledTerm } from "../../gradebook/term/fill.js";
import type { TermResults } from "../../gradebook/term/types.js";
import { fraction } from "../../gradebook/wording.js";
import { naturalOrder } from "../../ui/search.js";
import { listText } from "./class.js";

const LINES_SHOWN = 10;

interface Written {
  page: string;
  csv: string;
  filled?: FilledTerm & { path: string };
  effects: TermResults["attention"];
}

export function termText(
  results: TermResults,
  { page, csv, filled, effects }: Written,
  { table }: { table: boolean },
): string[] {
  const attention = results.attention.map(({ title, lines, cure }) => {
    const left = lines.length - LINES_SHOWN;
    const more = left > 0 ? [`and ${left} more, in term.html`] : [];
    return listText(title, [...lines.slice(0, LINES_SHOWN), ...more], cure);
  });
  const columns = filled?.columns ?? [];
  return [
    ...(table ? [tableText(results)] : []),
    ...attention,
    ...gradebookNotes(columns),
    ...effects.map(({ title, lines }) => listText(title, lines)),
    listText("Written", [
      "grades.csv and report.html of each assignment",
      ...(filled
        ? [filled.path, ...columns.map(({ name, summary }) => `  ${name}: ${summary}`)]
        : []),
      csv,
      page,
    ]),
  ];
}

/** What holds for several columns, such as a student who has no row, is said once. */
function gradebookNotes(columns: FilledTerm["columns"]): string[] {
  const byTitle = new Map<string, Map<string, string[]>>();
  for (const { name, notes } of columns) {
    for (const { title, lines } of notes) {
      const where = byTitle.get(title) ?? new Map<string, string[]>();
      for (const line of lines) where.set(line, [...(where.get(line) ?? []), name]);
      byTitle.set(title, where);
    }
  }
  const placeOf = (names: string[]): string =>
    names.length > 2 && names.length === columns.length ? "every column" : names.join(", ");
  return [...byTitle].map(([title, where]) =>
    listText(
      title,
      [...where].map(([line, names]) => `${placeOf(names)}: ${line}`),
    ),
  );
}

function tableText({ assignments, students }: TermResults): string {
  const hasBudget = students.some(({ lateDays }) => lateDays > 0);
  const names = assignments.map(({ name }) => name);
  const header = ["Student", "Name", ...names, "Total", ...(hasBudget ? ["Late days left"] : [])];
  const sorted = students.toSorted((a, b) => naturalOrder(a.id, b.id));
  const rows = sorted.map(({ id, name, marks, total, outOf, lateDaysLeft }) => [
    ...[id, name === id ? "" : name],
    ...names.map((assignment) => {
      const mark = marks[assignment]!;
      return (mark.lateDaysUsed > 0 ? `(${mark.lateDaysUsed}d) ` : "") + markText(mark);
    }),
    total === null ? "" : fraction(total, outOf),
    ...(hasBudget ? [String(lateDaysLeft)] : []),
  ]);
  const table = formatTable([header, ...rows], [...header.keys()].slice(2));
  const isSpent = students.some(({ lateDays, lateDaysLeft }) => lateDaysLeft < lateDays);
  return isSpent ? `${table}\nIn brackets are the late days used.` : table;
}
