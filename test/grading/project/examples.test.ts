import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { projectRoot, start } from "../../support/cli.js";
import { adopt, gradeClass, installedCourse } from "../../support/projects.js";

/** Each test's verdict when the runner is started by hand, on the project with a sample's files. */
async function runnersVerdicts(example, sample, [script, ...flags]) {
  const cwd = installedCourse();
  for (const path of ["project", `samples/${sample}`])
    cpSync(join(example, path), cwd, { recursive: true });
  const args = [join("node_modules", script), ...flags, "--outputFile=out.json"];
  await start(process.execPath, args, { cwd }).finished;
  const { testResults } = JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"));
  const tests = testResults.flatMap(({ assertionResults }) => assertionResults);
  return Object.fromEntries(
    tests.map(({ ancestorTitles, title, status }) => [
      [...ancestorTitles, title].join(" > "),
      status,
    ]),
  );
}

describe.skipIf(!hasBubblewrap).each([
  {
    name: "express",
    runner: ["jest/bin/jest.js", "--json", "--runInBand"],
    failure: {
      expected: "201",
      actual: "200",
      called: { name: "POST /notes", file: "src/app.js" },
    },
    line: "test/notes.test.js:13",
  },
  {
    name: "react",
    runner: ["vitest/vitest.mjs", "run", "--reporter=json"],
    failure: {
      expected: '"0 left"',
      actual: '"1 left"',
      called: { name: "ShoppingList", line: 4 },
    },
    line: "src/ShoppingList.test.jsx:26",
  },
])("a class on the $name example", ({ name, runner, failure, line }) => {
  const example = join(projectRoot, "docs", "examples", name);
  let students;
  beforeAll(async () => {
    const cwd = installedCourse();
    cpSync(example, cwd, { recursive: true });
    cpSync(join(example, "samples"), join(cwd, "class"), { recursive: true });
    await adopt(cwd, "--starter", "starter");
    students = await gradeClass(cwd);
    expect(Object.keys(students)).toEqual(readdirSync(join(example, "samples")));
  });

  it.each(["sample-complete", "sample-hasty"])("has the runner's verdicts for %s", async (id) => {
    const { checks, score, mark } = students[id];
    const verdicts = Object.fromEntries(checks.map(({ title, status }) => [title, status]));
    expect(verdicts).toEqual(await runnersVerdicts(example, id, runner));
    expect(mark.final).toBe(score);
  });

  it("is shown a failed test's line and values", () => {
    const failed = students["sample-hasty"].checks.find(({ status }) => status === "failed");
    expect(failed).toMatchObject({ failure, message: expect.stringContaining(line) });
  });
});
