import { join } from "node:path";
import { expect, it } from "vitest";
import { gradebox, gradeboxJson, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { assignmentFolder, checksById, library } from "../support/graders.js";
import { linkDependencies } from "../support/installs.js";

const SOLUTION = {
  debugs: "() => 1",
  logs: "(all) => console.log(all)",
  writes: '(all) => console.log(`[${all.join(", ")}]`)',
};
const prints = (name, text) =>
  `fn("${name}").example("t", { points, args: [[1, 2]], prints: "${text}" })`;
const CHECKS = {
  asNode: prints("logs", "[ 1, 2 ]"),
  byHand: prints("writes", "[1, 2]"),
  readInScenario:
    'fn("logs").scenario("t", { points, run(trial) { trial.subject([1]); trial.expect(trial.printed, "[ 1 ]\\n"); } })',
  notJudged: 'fn("debugs").example("t", { points, args: [[1]], returns: 1 })',
};
const statuses = ({ students }) => students[0].checks.map(({ id, status }) => `${id} ${status}`);

it("prints objects as Node does, in grading and in a kit", async () => {
  const work = {
    "lib.ts": library({
      logs: "(all) => console.log([...all])",
      writes: SOLUTION.logs,
      debugs: SOLUTION.logs,
    }),
  };
  const cwd = assignmentFolder(CHECKS, SOLUTION, { "class/sample/lib.ts": work["lib.ts"] });
  const expected = ["asNode passed", "byHand failed", "readInScenario passed", "notJudged failed"];
  const graded = await gradeboxJson(["grade", "task", "class"], { cwd });
  expect(statuses(graded).sort()).toEqual(expected.sort());
  const { failure } = checksById(graded.students[0]).notJudged;
  expect(failure.printed).toBe("[ 1 ]\n");

  const kit = scratchFolder();
  await gradebox(["init", "task", kit], { cwd });
  linkDependencies(join(writeFiles(kit, work), ".gradebox"));
  const args = [join(kit, ".gradebox", "dist", "cli.js"), "check", "--json"];
  const { stdout } = await start(process.execPath, args, { cwd: kit }).finished;
  expect(statuses(JSON.parse(stdout)).sort()).toEqual(expected);
});

it("blames a check that expects objects to be printed in another way", async () => {
  const work = { "class/sample/lib.ts": library(SOLUTION) };
  const cwd = assignmentFolder({ unlikeNode: prints("logs", "[1, 2]") }, SOLUTION, work);
  const { stdout } = await gradebox(["grade", "task", "class", "--json"], { cwd });
  const [student] = JSON.parse(stdout).students;
  expect(student).toMatchObject({ status: "grader-error", score: null });
  expect(student.checks[0].message).toMatch(/own solution fails this check[^]*\[ 1, 2 \]/);
});
