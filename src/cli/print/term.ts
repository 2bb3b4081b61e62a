import { groupBy } from "../../base/group-by.js";
import { formatTable } from "../../base/text/table.js";
import { markText } from "../../gradebook/reports/term/wording.js";
import type { FilledTerm } from "../../gradebook/term/fill.js";
import type { TermResults } from "../../gradebook/term/types.js";
import { fraction } from "../../gradebook/wording.js";
import { naturalOrder } from "../../ui/search.js";
import type { SettledTerm } from "../commands/settle-term.js";
import { firstLines, listText } from "./class.js";

export function termText(
  results: TermResults,
  { page, csv, filled, effects }: Omit<SettledTerm, "results">,
  { table }: { table: boolean },
): string[] {
  const attention = results.attention.map(({ title, lines, cure }) =>
    listText(title, firstLines(lines, "term.html"), cure),
  );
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

/** A note that holds for several columns, such as of a student who has no row, is printed once. */
function gradebookNotes(columns: FilledTerm["columns"]): string[] {
  const notes = columns.flatMap(({ name, notes }) => notes.map((note) => ({ name, ...note })));
  const placeOf = (names: string[]): string =>
    names.length > 2 && names.length === columns.length ? "every column" : names.join(", ");
  return [...groupBy(notes, ({ title }) => title)].map(([title, alike]) => {
    const said = alike.flatMap(({ name, lines }) => lines.map((line) => ({ name, line })));
    const lines = [...groupBy(said, ({ line }) => line)].map(
      ([line, where]) => `${placeOf(where.map(({ name }) => name))}: ${line}`,
    );
    return listText(title, lines);
  });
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
