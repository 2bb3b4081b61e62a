import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { findChanges } from "../../src/gradebook/attention/changes.js";
import { assembleBook } from "../../src/gradebook/book.js";
import { loadRules } from "../../src/gradebook/course/load-rules.js";
import { fillGradebook } from "../../src/gradebook/fill/fill.js";
import { followPeople } from "../../src/gradebook/folder/earlier.js";
import { gradeStudents } from "../../src/gradebook/folder/grade-students.js";
import { Records } from "../../src/gradebook/folder/records.js";
import { openClass } from "../../src/intake/class.js";
import { attentionOf, markingOf, sampleOutline } from "./book.js";
import { gradebox } from "./cli.js";
import { zipOf } from "./downloads.js";
import { scratchFolder, writeFiles } from "./folders.js";
import { SUM } from "./sum.js";

/** A course folder with the `sum` assignment, and the real command line run in it. */
export function sumCourse(files = {}) {
  const cwd = scratchFolder({ ...SUM, ...files });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const attempt = (line, ...more) => gradebox([...line.split(" "), ...more], { cwd });
  async function run(line, ...more) {
    const { code, stdout, stderr } = await attempt(line, ...more);
    if (code !== 0) throw new Error(`${line} exited with ${code}: ${stderr}`);
    return stdout;
  }
  function column(path, heading) {
    const rows = parse(read(path), { bom: true, columns: true, relax_column_count: true });
    return rows.map((row) => row[heading]);
  }
  function marks(out = "out") {
    const [ids, finals] = ["id", "mark"].map((heading) => column(`${out}/grades.csv`, heading));
    return Object.fromEntries(ids.map((id, at) => [id, finals[at]]));
  }
  return { cwd, read, run, attempt, column, marks, write: (more) => writeFiles(cwd, more) };
}

const outline = { ...sampleOutline([1, 2, 4, 8, 16, 32]), title: "Sum", files: ["sum"] };

/** Work is a number, up to 63, that says which checks it passes and so is also its score. */
const executor = {
  capacity: 4,
  async run({ sources }) {
    const score = Number(sources.files[sources.entries.sum]) || 0;
    const checks = outline.checks.map(({ points, ...check }) => {
      const outcome =
        score & points ? { status: "passed", points } : { status: "failed", points: 0 };
      return { ...check, ...outcome, maxPoints: points, message: `Not ${points}, in ${score}.` };
    });
    return { checks, notes: [] };
  },
};

/**
 * Takes a download through intake, the gradebook and filling, with no sandbox, so that hundreds of
 * classes take seconds. `before` is an earlier call's result, for a regrade.
 */
export async function quickClass(download, { roster, course, before, history = [] } = {}) {
  const folder = before?.folder ?? scratchFolder();
  const file = (name, content) => content && join(writeFiles(folder, { [name]: content }), name);
  const intake = await openClass(file("download.zip", zipOf(download)), outline, {
    roster: file("roster.csv", roster),
  });
  const applyRules = await loadRules(course && { path: file("course.yml", course) }, outline);
  const records = new Records(folder);
  const { earlier, left, departed } = followPeople(before?.stored, intake.submissions);
  const { students } = await gradeStudents(intake.submissions, {
    ...{ pack: { outline, fingerprint: "g", players: [] }, checks: outline.checks, seed: 1 },
    ...{ executor, records, earlier, layout: intake.layout },
    deadlines: applyRules({ ...intake, students: intake.submissions }).deadlines,
  });
  await intake.close();
  const stored = { ...intake, outline, grader: "g", seed: 1, students, departed, changes: [] };
  if (roster) stored.roster = { path: "roster.csv" };
  const marking = markingOf(stored, history);
  const sources = { folder, stored, records, marking, rules: applyRules(stored) };
  const book = assembleBook(sources);
  const changes = findChanges({ earlier, left }, book, records);
  for (const { latest, result, mark, unknownWork } of book.entries) {
    latest.reported = { score: unknownWork ? null : result.score, mark: mark.soFar };
  }

  async function fill(gradebook = roster, options = {}) {
    const { bytes, notes, heading } = await fillGradebook(
      file("book.csv", gradebook),
      book,
      options,
    );
    const [header, ...rows] = parse(bytes, { relax_column_count: true });
    const cells = rows.map((row) => row[header.indexOf(heading)]);
    const said = notes.map(({ title, lines }) => `${title}: ${lines.join("; ")}`).join("\n");
    return { text: bytes.toString(), cells, said };
  }
  const marks = Object.fromEntries(
    book.entries.map(({ student, mark }) => [student.id, mark.final]),
  );
  return { ...book, sources, changes, marks, said: attentionOf(book), fill };
}
