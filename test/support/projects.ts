// Small installed projects for `new --from`. Most use node:test, which is the quickest to start.
import { expect } from "vitest";
import { gradebox, gradeboxJson } from "./cli.js";
import { scratchFolder } from "./folders.js";
import { linkAllPackages } from "./installs.js";

/** A course's folder, in which every project finds this repository's packages. */
export function installedCourse(files) {
  return linkAllPackages(scratchFolder(files));
}

export function manifest(test, packages = []) {
  const devDependencies = Object.fromEntries(packages.map((name) => [name, "*"]));
  return { "package.json": JSON.stringify({ scripts: { test }, devDependencies }) };
}

/** A file for node:test that has `describe`, `it` and `equal`, and the exports of `module` as `f`. */
export function nodeTests(module, ...lines) {
  const head = `const { describe, it } = require("node:test"), { equal } = require("node:assert"), f = require("${module}");`;
  return [head, ...lines, ""].join("\n");
}

export const DOUBLE = "exports.double = (n) => 2 * n;\n";
/** It passes "of 2" and fails "of 3". */
export const SQUARE = "exports.double = (n) => n * n;\n";
export const OF_2 = 'it("of 2", () => equal(f.double(2), 4));';
export const OF_3 = 'it("of 3", () => equal(f.double(3), 6));';
export const DOUBLING = {
  ...manifest("node --test"),
  "double.js": DOUBLE,
  "double.test.js": nodeTests("./double.js", OF_2, OF_3),
};

export function tryAdopting(cwd, ...flags) {
  return gradebox(["new", "hw", "--from", "project", ...flags], { cwd });
}

/** Makes the assignment hw of the folder project, and gives what was printed. */
export async function adopt(cwd, ...flags) {
  const { code, stdout, stderr } = await tryAdopting(cwd, ...flags);
  expect([code, stderr]).toEqual([0, ""]);
  return stdout;
}

/** Grades the folder class with hw, and gives the students by their ids. */
export async function gradeClass(cwd, flags = [], env = {}) {
  const { students } = await gradeboxJson(["grade", "hw", "class", ...flags], { cwd, env });
  return Object.fromEntries(students.map((student) => [student.id, student]));
}

/** Each student's score, as in "1/2". These tests' own code needs no jail, but gets any that works. */
export async function scores(cwd) {
  const students = Object.values(await gradeClass(cwd, ["--without-jail"]));
  return Object.fromEntries(
    students.map(({ id, score, maxScore }) => [id, `${score}/${maxScore}`]),
  );
}
