import { scratchFolder } from "./folders.js";

/** The text of a `lib.ts`, from the source of each export. */
export function library(exports) {
  return Object.entries(exports)
    .map(([name, code]) => `export const ${name} = ${code};\n`)
    .join("");
}

const PREAMBLE = `import { assignment, exported, exportedClass, fc, word } from "gradebox";
const fn = (name, options) => exported("lib", name, options), cls = (name) => exportedClass("lib", name);
const points = 1, given = [fc.nat(9)], outside = [1];
export default assignment({ title: "Test", checks: {
`;

/** The line of grader.ts on which `assignmentFolder` puts a check. */
export function lineOf(checks, id) {
  return PREAMBLE.split("\n").length + Object.keys(checks).indexOf(id);
}

/** A folder with an assignment named "task", from one line of source for each check. */
export function assignmentFolder(checks, solution, files = {}) {
  const lines = Object.entries(checks).map(([id, check]) => `${id}: ${check},\n`);
  return scratchFolder({
    "task/grader.ts": `${PREAMBLE}${lines.join("")}} });`,
    "task/solution/lib.ts": library(solution),
    ...files,
  });
}

export function checksById({ checks }) {
  return Object.fromEntries(checks.map((check) => [check.id, check]));
}
