import { join } from "node:path";
import { hashOf } from "../../src/base/hash.js";
import { sumPoints } from "../../src/base/text/points.js";
import { assembleBook } from "../../src/gradebook/book.js";
import { loadRules } from "../../src/gradebook/course/load-rules.js";
import { Marking } from "../../src/gradebook/decisions/marking.js";
import { commandStep } from "../../src/gradebook/decisions/steps.js";
import { Records } from "../../src/gradebook/folder/records.js";
import { decisionsFromVersion1 } from "../../src/migrations/decisions.js";
import { scratchFolder } from "./folders.js";

export function sampleOutline(points = [30, 30, 40], rubric = []) {
  const checks = points.map((worth, index) => ({
    id: `c${index}`,
    part: index < 2 ? "Push" : "Pop",
    title: `check ${index}`,
    points: worth,
    hidden: index === 1,
    slow: false,
    file: index < 2 ? "Push" : "Pop",
  }));
  const modules = { files: ["Push", "Pop"], provided: [] };
  return { title: "Stacks", parts: ["Push", "Pop"], checks, rubric, ...modules };
}

/**
 * A book over stored results, made without running anybody's code. Each student is
 * `{ id, failed: [check ids], status, failure, failures: {by check id}, files, aliases, …the fields of a submission }`.
 */
export async function sampleBook(students, options = {}) {
  const { outline = sampleOutline(), course, decisions = {}, layout = "folders", beside } = options;
  const folder = scratchFolder({ ...beside, "course.yml": course ?? "" });
  const records = new Records(folder);
  const stored = { assignment: "stacks", outline, grader: "g", seed: 1, layout, students: [] };
  Object.assign(stored, { strays: [], strayWork: [], departed: [], notes: [], changes: [] });
  for (const {
    failed = [],
    status = "graded",
    failure,
    failures,
    files = {},
    ...student
  } of students) {
    const checks = outline.checks.map(({ points, slow, file, ...check }) => {
      const passed = status === "graded" && !failed.includes(check.id);
      const verdict = { status: "passed", points, message: "" };
      if (!passed)
        Object.assign(verdict, {
          status: "failed",
          points: 0,
          message: "Wrong.",
          failure: failures?.[check.id] ?? failure,
        });
      return { ...check, maxPoints: points, ...verdict };
    });
    const score = sumPoints(checks.map(({ points }) => points));
    const key = hashOf(student.id);
    const basis = { files: key, grader: "g", seed: 1 };
    const entries = Object.fromEntries(
      Object.keys(files).map((path) => [path.split(".")[0], path]),
    );
    records.put(key, {
      basis,
      graded: { status, score, checks, notes: [] },
      sources: { files, entries },
    });
    const ids = [student.id, ...(student.aliases ?? [])].map((value) => ({ kind: "plain", value }));
    const defaults = { name: student.id, ids, feedback: { path: student.id } };
    stored.students.push({ ...defaults, ...student, files: key, records: [key] });
  }
  const applyRules = await loadRules(course && { path: join(folder, "course.yml") }, outline);
  const rules = applyRules(stored);
  const decided = Object.entries(decisions).map(([id, own]) => ({ id, ...own }));
  const history = decisionsFromVersion1({ students: decided }, stored.students);
  const sources = { folder, stored, records, rules, marking: markingOf(stored, history) };
  return { ...assembleBook(sources), sources };
}

export function markingOf({ students }, decisions) {
  return new Marking(
    students,
    decisions.map((decision) => commandStep([decision])),
  );
}

export function finalMarks({ entries }) {
  return Object.fromEntries(entries.map(({ student, mark }) => [student.id, mark.final]));
}

export function attentionOf({ attention }) {
  return attention
    .flatMap(({ title, items, cure }) => [
      ...items.map(({ id = "", text }) => `${title}: ${id} ${text}`),
      ...(cure ? [cure] : []),
    ])
    .join("\n");
}
