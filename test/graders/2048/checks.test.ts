import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { filesIn, SOLUTION, solutionWith, withMistake } from "./work.js";

const failedParts = ({ checks }) => [
  ...new Set(checks.filter(({ status }) => status !== "passed").map(({ part }) => part)),
];

async function check(folder, part) {
  return (await gradeboxJson(["check", "2048", folder, "--seed", "1", "--only", part])).students[0];
}

async function firstFailure(mistake) {
  const { checks } = await check(withMistake(mistake), mistake.split("/")[0]);
  return checks.find(({ status }) => status === "failed").message;
}

it("gives the sample class the marks that its README promises", async () => {
  const { students } = await gradeboxJson([
    "grade",
    "2048",
    "submissions/2048",
    "--seed",
    "1",
    "--out",
    scratchFolder(),
  ]);
  const readme = filesIn("assignments/2048")["README.md"];
  const promised = readFileSync(join(projectRoot, "submissions/README.md"), "utf8").matchAll(
    /^\| `(sample-[\w-]+)` *\|.*\|(.*)\|$/gm,
  );
  expect(Object.fromEntries(students.map((student) => [student.id, failedParts(student)]))).toEqual(
    Object.fromEntries(Array.from(promised, ([, id, parts]) => [id, parts.match(/\w+/g) ?? []])),
  );
  const { checks, score } = students.find(({ id }) => id === "sample-complete");
  expect(score).toBe(100);
  for (const part of new Set(checks.map(({ part }) => part))) {
    const inPart = checks.filter((each) => each.part === part);
    const points = inPart.reduce((sum, { maxPoints }) => sum + maxPoints, 0);
    expect(readme).toMatch(new RegExp(`\\| \`${part}\` +\\| ${points} `));
  }
});

it("draws the smallest board: before, expected and actual", async () => {
  expect(await firstFailure("moveValuesInRowOrColumn/leaves-old-tiles")).toContain(
    [
      "  before       |  expected     |  actual",
      "   .  2  .  .  |   2  .  .  .  |   2  2  .  .",
      "   .  .  .  .  |   .  .  .  .  |   .  .  .  .",
    ].join("\n"),
  );
});

it("shrinks a board on which a move stops early to two tiles", async () => {
  const [, rows] = /boardOf\("(.*?)"\)/.exec(await firstFailure("moveValues/short-circuit"));
  expect(rows.match(/\d+/g)).toHaveLength(2);
});

it("shows the odds that it counted", async () => {
  expect(await firstFailure("nextValue/one-in-eleven")).toMatch(/a 4 +10\.0% +(8|9)\.\d%/);
});

it("gives nothing for two stubs that agree", async () => {
  const stubs =
    "export const moveValuesInRowOrColumn = () => false, moveValues = () => false, addNewValue = () => {};";
  const student = await check(
    solutionWith({ "Game2048.ts": stubs }),
    "addNewValue,moveValuesInRowOrColumn,moveValues",
  );
  expect(student.score).toBe(0);
});

it.each([
  ["a default export", "export default () => [];", "import moveAndMergeEqual from"],
  ["a default export that does not compile", "export default (", "import moveAndMergeEqual from"],
  [
    "an object of functions",
    "export default { moveAndMergeEqual: () => [] };",
    "import helper from",
  ],
  ["CommonJS", "module.exports = { moveAndMergeEqual: () => [] };", "import helper from"],
  ["a namespace", "export const moveAndMergeEqual = () => [];", "import * as helper from"],
])("lets ours stand in for a faulty helper with %s", async (_style, helper, importing) => {
  const game = SOLUTION["Game2048.ts"]
    .replace("import { moveAndMergeEqual } from", importing)
    .replace("= moveAndMerge", importing.includes("helper") ? "= helper.moveAndMerge" : "$&");
  const student = await check(
    solutionWith({ "Game2048Helper.ts": helper, "Game2048.ts": game }),
    "moveValuesInRowOrColumn",
  );
  expect(failedParts(student)).toEqual([]);
});
