import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gradeboxJson, projectRoot } from "./cli.js";
import { scratchFolder } from "./folders.js";

const folder = join(projectRoot, "graders/critters/solution");

/** Our solution's files, by name. */
export const solution = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
);

export const QUICK_PARTS = "Bear,Lion,Tiger,Wolf";

/** A right Bear, except that `statement` runs at the start of every move. */
export function bearThat(statement, preamble = "") {
  return {
    "Bear.ts": `import { Color, NORTH, SCISSORS, WEST } from "./critter";${preamble}
export class Bear {
  moves = 0;
  fight() { return SCISSORS; }
  getColor() { return new Color(128, 128, 64); }
  toString() { return "B"; }
  getMove(info) {
    ${statement}
    return this.moves++ % 2 ? WEST : NORTH;
  }
}`,
  };
}

/** A class folder. Each student has our solution, apart from the files given. */
export function classOf(students) {
  const files = Object.entries(students).flatMap(([id, own]) =>
    Object.entries({ ...solution, ...own })
      .filter(([, text]) => text !== null)
      .map(([name, text]) => [`${id}/${name}`, text]),
  );
  return scratchFolder(Object.fromEntries(files));
}

/** Grades a class folder, and returns its students by id. */
export async function gradeCritters(source, only, ...flags) {
  const args = [
    "grade",
    "critters",
    source,
    "--out",
    scratchFolder(),
    "--only",
    only,
    "--seed",
    "1",
  ];
  const { students } = await gradeboxJson([...args, ...flags]);
  return Object.fromEntries(students.map((student) => [student.id, student]));
}

export function lostParts(student) {
  return [
    ...new Set(student.checks.filter(({ status }) => status !== "passed").map(({ part }) => part)),
  ];
}

export function firstFailure(student) {
  return student.checks.find(({ status }) => status === "failed");
}
