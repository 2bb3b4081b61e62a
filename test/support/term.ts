import { readFileSync } from "node:fs";
import { join } from "node:path";
import { settleTerm } from "../../src/cli/commands/settle-term.js";
import { findClass, saveClass } from "../../src/gradebook/folder/class-file.js";
import { publish, withGradedFolder } from "../../src/gradebook/folder/open.js";
import { attentionOf } from "./book.js";
import { quickClass } from "./course.js";
import { scratchFolder, writeFiles } from "./folders.js";

/** Due at 20:00 on that day of October, with one point off for each day late. */
export const dueOn = (day, late = "", more = "") =>
  `due: 2026-10-${day} 20:00\ntimeZone: America/New_York\nlate:\n  penalty: 1 point\n${late}${more}`;

/** A Blackboard download, from `[login, day of October, score]` for each attempt. */
export const attempts = (...rows) =>
  Object.fromEntries(
    rows.map(([login, day, score = 50]) => [
      `HW_${login}_attempt_2026-10-${day}-19-00-00_sum.ts`,
      String(score),
    ]),
  );

/** A course folder whose assignments are graded without a sandbox. Scores are out of 63. */
export function quickTerm() {
  const cwd = scratchFolder();
  const at = (path) => join(cwd, path);
  const write = (files) => writeFiles(cwd, files);

  /** Opens a folder as any later command does. */
  const open = (name) =>
    withGradedFolder(at(name), {}, (book, opened) => {
      publish(book, opened);
      const marks = book.entries.map(({ student, mark }) => [student.id, mark.final]);
      return { ...book, marks: Object.fromEntries(marks), said: attentionOf(book) };
    });

  async function grade(name, download, { course, roster } = {}) {
    const folder = at(name);
    const before = { folder, stored: findClass(folder) };
    const { submissions, ...stored } = (await quickClass(download, { course, roster, before }))
      .stored;
    const files = { course: course && { path: "course.yml" } };
    saveClass(folder, { ...stored, ...files, assignment: "sum" });
    return open(name);
  }

  async function term(text, options = {}) {
    write({ "term.yml": text });
    const settled = await settleTerm({ file: at("term.yml"), ...options });
    const { students, attention } = settled.results;
    const rows = students.map(({ id, marks, lateDaysLeft }) => [
      id,
      [...Object.values(marks).map(({ final }) => final), lateDaysLeft],
    ]);
    const said = [...attention, ...settled.effects]
      .map(({ title, lines }) => `${title}: ${lines.join("; ")}`)
      .join("\n");
    return { ...settled, students, rows: Object.fromEntries(rows), said };
  }
  return { at, write, open, grade, term, read: (path) => readFileSync(at(path), "utf8") };
}
