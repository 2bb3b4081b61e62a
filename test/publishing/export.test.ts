import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { zipOf } from "../../src/base/storage/zip.js";
import { findProgram } from "../support/browser.js";
import { gradebox, gradeboxJson, projectRoot, start } from "../support/cli.js";
import { bearThat, classOf, solution } from "../support/critters.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";

const out = scratchFolder();
beforeAll(async () => {
  const { code, stderr } = await gradebox(["export", "critters", "--out", out, "--seed", "5"]);
  expect(code, stderr).toBe(0);
});

describe("the student kit", () => {
  const kit = join(out, "kit");

  it("holds no hidden check and no solution", () => {
    const paths = readdirSync(kit, { recursive: true }).filter((path) =>
      statSync(join(kit, path)).isFile(),
    );
    const everything = paths.map((path) => readFileSync(join(kit, path), "utf8")).join("\n");
    const pack = JSON.parse(
      readFileSync(join(kit, ".gradebox/dist/assignments/critters.json"), "utf8"),
    );
    expect(pack.solution).toBeUndefined();
    expect(pack.outline.checks.filter(({ hidden }) => hidden)).toEqual([]);
    for (const telltale of ["wentNorth", "usedScissors", "lion.crowd", "as its pack dies out"]) {
      expect(everything.includes(telltale), telltale).toBe(false);
    }
  });

  it("has a workflow that runs its tests", () => {
    const { jobs } = parse(readFileSync(join(kit, ".github/workflows/checks.yml"), "utf8"));
    expect(jobs.check.steps.flatMap(({ run }) => run ?? [])).toEqual(["npm install", "npm test"]);
  });

  it("type-checks, and runs one vitest test for each public check", async () => {
    const cwd = scratchFolder();
    cpSync(kit, cwd, { recursive: true });
    linkDependencies(cwd);
    writeFiles(cwd, { "tries/bold/Wolf.ts": solution["Wolf.ts"] });
    const node = (...args) => start(process.execPath, args, { cwd }).finished;
    expect(await node("node_modules/typescript/bin/tsc")).toMatchObject({ code: 0, stdout: "" });

    writeFiles(cwd, { "Bear.ts": solution["Bear.ts"] });
    const { code, stdout } = await node("node_modules/vitest/vitest.mjs", "run", "--reporter=json");
    const { testResults } = JSON.parse(/^\{.*\}$/m.exec(stdout)[0]);
    const tests = testResults.find(({ name }) => name.endsWith("checks.test.js")).assertionResults;
    const { students } = JSON.parse(
      (await node("node_modules/gradebox/dist/cli.js", "check", "--json")).stdout,
    );
    expect(tests.map(({ title, status }) => [title, status])).toEqual(
      students[0].checks.map(({ title, status }) => [title, status]),
    );
    expect(new Set(tests.map(({ status }) => status))).toEqual(
      new Set(["passed", "failed", "skipped"]),
    );
    expect(code).toBe(1);
  });
});

describe.skipIf(!findProgram("unzip") || !findProgram("timeout"))("the hosted graders", () => {
  const nothing = { "Bear.ts": null, "Lion.ts": null, "Tiger.ts": null, "Wolf.ts": null };
  const source = classOf({
    right: {},
    empty: { ...nothing, "notes.txt": "" },
    uncompilable: { ...nothing, "Bear.ts": "export class {{" },
    looping: { ...bearThat("for (;;);"), "Wolf.ts": null },
  });
  let expected;
  beforeAll(async () => {
    const zip = await zipOf({ "work/Bear.ts": solution["Bear.ts"] });
    writeFiles(source, { "zipped/work.zip": zip });
    ({ students: expected } = await gradeboxJson([
      "grade",
      "critters",
      source,
      "--seed",
      "5",
      "--out",
      scratchFolder(),
    ]));
    writeFiles(source, { "damaged/work.zip": zip.subarray(0, 100) });
  });

  async function runIn(root, script, variable, submission, id) {
    rmSync(join(root, submission), { recursive: true, force: true });
    cpSync(join(source, id), join(root, submission), { recursive: true });
    const { code } = await start(join(root, script), [], { cwd: "/", env: { [variable]: root } })
      .finished;
    expect(code).toBe(0);
    return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
  }

  it("give Gradescope the scores of grade, and a valid file whatever happens", async () => {
    const root = scratchFolder();
    execFileSync("unzip", ["-q", join(out, "gradescope.zip"), "-d", join(root, "source")]);
    const run = (id) => runIn(root, "source/run_autograder", "AUTOGRADER_ROOT", "submission", id);
    // With nothing installed, the grader cannot even start.
    expect(await run("right")).toMatchObject({
      score: 0,
      output: expect.stringContaining("no fault of yours"),
    });

    linkDependencies(join(root, "source/gradebox"));
    for (const { id, score, checks } of expected) {
      const results = await run(id);
      expect([id, results.score]).toEqual([id, score]);
      expect(results.tests.map((test) => [test.score, test.max_score, test.visibility])).toEqual(
        checks.map(({ points, maxPoints, hidden }) => [
          points,
          maxPoints,
          hidden ? "after_published" : "visible",
        ]),
      );
    }
    expect((await run("damaged")).output).toMatch(/could not be read\. work\.zip .* damaged/);
  });

  it("give PrairieLearn the same", async () => {
    const root = scratchFolder();
    cpSync(join(out, "prairielearn/tests"), join(root, "tests"), { recursive: true });
    const run = (id) => runIn(root, "tests/run.sh", "GRADE_ROOT", "student", id);
    expect(await run("right")).toEqual({ gradable: false, format_errors: [expect.any(String)] });

    linkDependencies(join(root, "tests/gradebox"), root);
    for (const { id, score, maxScore } of expected) {
      expect([id, (await run(id)).score]).toEqual([id, score / maxScore]);
    }
    expect(await run("damaged")).toEqual({
      gradable: false,
      format_errors: [expect.stringMatching(/work\.zip .* damaged/)],
    });
  });
});

describe("an instructor's own assignment", () => {
  const course = scratchFolder();
  const run = (...args) => gradebox(args, { cwd: course });
  const edit = (path, change) =>
    writeFiles(course, { [path]: change(readFileSync(join(course, path), "utf8")) });

  it("is not exported while its solution loses points", async () => {
    await run("new", "failing");
    edit("failing/solution/median.ts", (text) => text.replace("a - b", "0"));
    const { code, stderr } = await run("export", "failing");
    expect([code, stderr]).toEqual([2, expect.stringContaining("Nothing was exported")]);
  });

  it("is exported again without losing an edit, or keeping a stale file", async () => {
    await run("new", "twice");
    writeFiles(course, { "twice/starter/old/notes.md": "Stale", "twice/starter/mine.md": "Stale" });
    await run("export", "twice", "--out", "out");
    const read = (path) => readFileSync(join(course, "out", path), "utf8");
    const edited = ["kit/README.md", "kit/mine.md", "prairielearn/question.html"];
    for (const path of [...edited, "kit/.gradebox/dist/cli.js"])
      edit(`out/${path}`, () => "Edited");
    edit("out/kit/median.ts", (text) => text.replaceAll("\n", "\r\n"));
    writeFiles(course, { "out/kit/added.md": "Edited" });
    for (const path of ["old", "mine.md"])
      rmSync(join(course, "twice/starter", path), { recursive: true });
    edit("twice/starter/median.ts", (text) => `// Second edition\n${text}`);

    const { code, stdout } = await run("export", "twice", "--out", "out");
    const [, kept, replaced, removed] = stdout
      .split("\n\n")
      .map((block) => block.replaceAll("\\", "/").match(/(?<=^ {2}out\/).*/gm));
    expect([code, kept, replaced, removed]).toEqual([
      0,
      edited,
      ["kit/.gradebox/dist/cli.js"],
      ["kit/old/notes.md"],
    ]);
    for (const path of [...edited, "kit/added.md"]) expect(read(path)).toBe("Edited");
    expect(read("kit/median.ts")).toContain("Second edition");
    expect(read("kit/.gradebox/dist/cli.js")).not.toBe("Edited");
    expect(readdirSync(join(course, "out/kit"))).not.toContain("old");

    // As release 1 left it, with no record of what was written.
    rmSync(join(course, "out/export.json"));
    edit("twice/starter/median.ts", (text) => `// Third edition\n${text}`);
    expect((await run("export", "twice", "--out", "out", "--format", "kit")).stdout).toContain(
      "README.md",
    );
    expect([read("kit/README.md"), read("kit/median.ts")]).toEqual([
      "Edited",
      expect.stringContaining("Third"),
    ]);
  });

  it("gets no kit while its public grader imports the solution", async () => {
    await run("new", "leaky");
    edit(
      "leaky/grader.ts",
      (text) => `import { median as ours } from "./solution/median.js";\nours([1]);\n${text}`,
    );
    const { code, stderr } = await run("init", "leaky", "kit");
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("would put it in the students' kit"),
    ]);
  });
});

it.skipIf(!findProgram("tar"))(
  "packs a package with no tests or clutter, which grades from a script",
  async () => {
    const course = scratchFolder({
      "grade.mjs": `import { grade } from "gradebox";
      const { students } = await grade({ assignment: "critters", source: process.argv[2], only: ["Bear"] });
      console.log(students.map(({ score }) => score).join());`,
    });
    const installed = join(course, "node_modules/gradebox");
    mkdirSync(installed, { recursive: true });
    const npm = ["pack", "--ignore-scripts", "--json", "--pack-destination", course];
    const [{ filename, files }] = JSON.parse(
      execFileSync("npm", npm, { cwd: projectRoot, encoding: "utf8" }),
    );
    const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))].sort();
    expect(tops).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "assignments",
      "dist",
      "docs",
      "graders",
      "package.json",
      "scripts",
    ]);
    // An example project is made of its tests, and a starter has one for the student.
    const ours = files.filter(({ path }) => !/^docs\/examples\/|\/example\.test\.ts$/.test(path));
    expect(ours.filter(({ path }) => /\.test\.|dist\/bench/.test(path))).toEqual([]);

    execFileSync("tar", ["-xzf", join(course, filename), "-C", installed, "--strip-components=1"]);
    const { devDependencies, ...manifest } = JSON.parse(
      readFileSync(join(installed, "package.json"), "utf8"),
    );
    linkDependencies(writeFiles(installed, { "package.json": JSON.stringify(manifest) }), course);
    const source = classOf({ a: {}, b: { "Bear.ts": null } });
    const node = (...args) => start(process.execPath, args, { cwd: course }).finished;
    expect((await node("grade.mjs", source)).stdout).toBe("15,0\n");
    const queued = await node(
      join(installed, "dist/cli.js"),
      "worker",
      "--queue",
      "redis://127.0.0.1:1",
    );
    expect(queued.stderr).toContain("npm install bullmq ioredis");
  },
);
