import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { loadAssignment } from "../../../src/grading/load-assignment.js";
import { gradebox, gradeboxJson, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { linkDependencies } from "../../support/installs.js";

const grader = (settings) => `import { assignment, exported, fc } from "gradebox";
const unique = exported("src/lists/unique.ts", "unique");
const given = [fc.array(fc.nat(5))];
export default assignment({ title: "Lists", provided: ["lib/order"], ${settings},
  checks: { alike: unique.behavesLikeSolution("is sorted, with no repeats", { points: 1, given }) } });`;

const unique = (above, body) => `import { ascending } from "../../lib/order.js";
${above}
export const unique = (all) => ${body};`;
const PLAIN = unique("", "[...new Set(all)].sort(ascending)");

function course(settings, files = {}) {
  return scratchFolder({
    "lists/grader.ts": grader(settings),
    "lists/starter/lib/order.ts": "export const ascending = (a: number, b: number) => a - b;",
    "lists/starter/src/lists/unique.ts": "export const unique = (all: number[]) => all;",
    "lists/solution/src/lists/unique.ts": PLAIN,
    ...files,
  });
}

describe("an assignment with folders, packages, data and higher limits", () => {
  const RIGHT = {
    ramda: unique('import * as R from "ramda";', "R.sort(ascending, R.uniq(all))"),
    lodash: unique('import _ from "lodash";', "_.chain(all).uniq().sortBy().value()"),
    "lodash by name": unique('import { sortBy, uniq } from "lodash";', "sortBy(uniq(all))"),
    "lodash in parts": unique(
      'import uniq from "lodash/uniq.js"; const fp = require("lodash/fp");',
      "fp.sortBy((n) => n)(uniq(all))",
    ),
    immutable: unique(
      'import Immutable, { Set } from "immutable";',
      "Immutable.List(Set(all)).sort(ascending).toArray()",
    ),
    data: unique(
      `import { readFileSync } from "node:fs";
      const digits = readFileSync(new URL("../../data/digits.txt", import.meta.url), "utf8").split(" ");`,
      "digits.map(Number).filter((digit) => all.includes(digit))",
    ),
    "much memory": unique(
      "const held = Array.from({ length: 12 }, () => new Array(1e6).fill(0.5));",
      "[...new Set(all)].sort(ascending).slice(0, held.length)",
    ),
  };
  let cwd, students;
  beforeAll(async () => {
    const work = { ...RIGHT, "another package": unique('import "yaml"; ', "all") };
    cwd = course(
      'packages: ["ramda", "lodash", "immutable"], data: ["data/*.txt"], limits: { memoryMb: 256 }',
      {
        "lists/starter/data/digits.txt": "0 1 2 3 4 5",
        ...Object.fromEntries(
          Object.entries(work).map(([id, text]) => [`class/${id}/hw1/src/lists/unique.ts`, text]),
        ),
      },
    );
    for (const name of ["ramda", "lodash", "immutable"])
      cpSync(join(projectRoot, "node_modules", name), join(cwd, "node_modules", name), {
        recursive: true,
      });
    const graded = await gradeboxJson(["grade", "lists", "class", "--seed", "1"], { cwd });
    students = Object.fromEntries(graded.students.map(({ id, checks }) => [id, checks[0]]));
  });

  it.each(Object.keys(RIGHT))("gives full marks for %s", (id) => {
    expect(students[id]).toMatchObject({ status: "passed", message: "" });
  });

  it("names the packages that it allows to a student who imports another", () => {
    expect(students["another package"].message).toMatch(
      /Cannot import "yaml".*only ramda, lodash, immutable.*\nAt hw1\/src\/lists\/unique.ts:2/,
    );
  });

  it("carries its packages and data into a kit", async () => {
    const kit = scratchFolder();
    expect((await gradebox(["init", "lists", kit], { cwd })).code).toBe(0);
    linkDependencies(join(kit, ".gradebox"));
    writeFiles(kit, { "src/lists/unique.ts": `${RIGHT.data}\nrequire("lodash").noop();` });
    const cli = join(kit, ".gradebox", "dist", "cli.js");
    const { code, stdout } = await start(process.execPath, [cli, "check"], { cwd: kit }).finished;
    expect(code, stdout).toBe(0);
  });
});

it.each([
  ['packages: ["left-pad"]', 'left-pad, which is not installed. Run "npm install left-pad"'],
  ['packages: "lodash"', '"packages" must be a list'],
  ['packages: ["native"]', "Only packages of pure JavaScript"],
  ['data: ["words.txt"]', '"data" lists words.txt, but there is no such file'],
  ['data: ["solution"]', '"data" lists solution, but there is no such file'],
  ["limits: { cpuSeconds: 0 }", "needs a cpuSeconds from 1 to 60, not 0"],
  ['limits: { memoryMb: "lots" }', 'needs a memoryMb from 64 to 2048, not "lots"'],
])("refuses %s", async (settings, message) => {
  const folder = course(settings, {
    "node_modules/native/package.json": '{ "version": "1.0.0" }',
    "node_modules/native/index.js": 'module.exports = require("./addon.node");',
    "node_modules/native/addon.node": "",
  });
  await expect(loadAssignment(join(folder, "lists"))).rejects.toThrow(message);
});
