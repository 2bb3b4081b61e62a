import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { contentsOf, writeFolder } from "../../src/base/storage/folders.js";
import { readZip } from "../../src/base/storage/zip.js";
import { forbiddingNamespaces, isLinuxRoot } from "../sandbox/jail/jails.js";
import { findProgram } from "../support/browser.js";
import { hasBubblewrap } from "../support/bubblewrap.js";
import { gradebox, gradeboxJson, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";
import {
  HIDDEN_WORD,
  shop,
  shopAssignment,
  shopClass,
  SOLUTION_WORD,
  WORK,
} from "../support/shop-project.js";

const assignment = shopAssignment();
const out = join(scratchFolder(), "out");
const withoutJail = { ...forbiddingNamespaces(), npm_config_offline: "true" };
beforeAll(async () => {
  const flags = ["--out", out, "--attempts-per-day", "3"];
  const { code, stderr } = await gradebox(["export", assignment, ...flags]);
  expect(code, stderr).toBe(0);
});

/** The decoded text of whatever looks like base64, as packs hold files in that form. */
const decodedIn = (text) =>
  (text.match(/[A-Za-z0-9+/]{24,}/g) ?? []).map((each) => Buffer.from(each, "base64")).join();

describe.skipIf(process.platform === "win32")("a project's kit", () => {
  it("holds the public tests, and nothing of the solution or the hidden suite", () => {
    const files = contentsOf(join(out, "kit"));
    const text = Object.entries(files).flat().join();
    const everything = text + decodedIn(text);
    expect(String(files["test/shop.test.js"])).toContain("adds prices");
    for (const secret of [SOLUTION_WORD, HIDDEN_WORD, "refund"])
      expect(everything.includes(secret), secret).toBe(false);
  });

  it("asks to be installed, and then checks work where there is no jail", async () => {
    const kit = scratchFolder();
    cpSync(join(out, "kit"), kit, { recursive: true });
    const run = (command, args, env) => start(command, args, { cwd: kit, env }).finished;
    const check = () => run(process.execPath, ["run-gradebox", "check", "--json"], withoutJail);
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringMatching(/npm install/) });

    await run("npm", ["install", "--offline", "--ignore-scripts", "--no-audit"]);
    // Gradebox's own packages would need a network.
    const idle = scratchFolder();
    writeFolder(idle, { npm: "#!/bin/sh\n" });
    await run(process.execPath, ["run-gradebox", "--install"], { PATH: idle });
    linkDependencies(join(kit, "node_modules/.gradebox"));

    async function resultOf(work) {
      if (work) writeFiles(kit, { "src/shop.js": work });
      const { code, stdout, stderr } = await check();
      expect(code, stderr).not.toBe(2);
      return { code, ...JSON.parse(stdout).students[0] };
    }
    expect(await resultOf()).toMatchObject({ code: 1, score: 2, maxScore: 4 });
    expect(await resultOf(WORK.hasty)).toMatchObject({ code: 0, score: 4, notes: [] });
    writeFiles(kit, { "node_modules/left-pad/index.js": "" });
    expect(await resultOf(WORK.importer)).toMatchObject({
      code: 1,
      score: 4,
      notes: [expect.stringMatching(/imports left-pad.*no mark/)],
    });
  });
});

const HOSTS = [
  {
    name: "Gradescope",
    ...{ variable: "AUTOGRADER_ROOT", home: "source", submission: "submission" },
    script: "run_autograder",
    lay: async (home) => writeFolder(home, await readZip(join(out, "gradescope.zip"))),
    scoreIn: ({ score }) => score,
    withheld: {
      score: 0,
      output: expect.stringMatching(/no score yet.*only a placeholder/s),
      extra_data: { gradebox: { outcome: "counted" } },
    },
  },
  {
    name: "PrairieLearn",
    ...{ variable: "GRADE_ROOT", home: "tests", submission: "student" },
    script: "run.sh",
    lay: (home) => cpSync(join(out, "prairielearn/tests"), home, { recursive: true }),
    scoreIn: ({ score }) => 10 * score,
    withheld: { gradable: false, format_errors: [expect.stringContaining("no score yet")] },
  },
];

describe.skipIf(!isLinuxRoot || !hasBubblewrap || !findProgram("timeout"))("hosted", () => {
  let graded;
  beforeAll(async () => {
    const source = shopClass("right", "hasty");
    graded = (await gradeboxJson(["grade", assignment, source, "--out", scratchFolder()])).students;
  });

  describe.each(HOSTS)("on $name, which allows no namespaces", (host) => {
    const root = scratchFolder();
    const [home, results] = [join(root, host.home), join(root, "results/results.json")];
    const runtime = join(home, "gradebox");
    const env = { ...withoutJail, [host.variable]: root, GRADEBOX_PACKAGES: `${root}/packages` };
    beforeAll(async () => {
      await host.lay(home);
      writeFiles(root, { "submission_metadata.json": '{ "created_at": "2026-01-05T10:00:00Z" }' });
      // PrairieLearn's image has these above the grader, where students' code cannot read them.
      linkDependencies(runtime, host.name === "PrairieLearn" ? root : runtime);
      const setup = start(process.execPath, [`${runtime}/dist/hosted-setup.js`, root], { env });
      expect(await setup.finished).toMatchObject({ code: 0 });
    });

    async function handIn(work) {
      rmSync(join(root, "results"), { recursive: true, force: true });
      writeFiles(root, { [`${host.submission}/src/shop.js`]: work });
      const { stderr } = await start(join(home, host.script), [], { env }).finished;
      return { stderr, results: JSON.parse(readFileSync(results, "utf8")) };
    }

    it("gives the marks of grade, and no detail of a hidden test", async () => {
      expect(graded.map(({ score }) => score)).toEqual([4, 10]);
      for (const { id, score } of graded) {
        const { results, stderr } = await handIn(WORK[id]);
        expect(host.scoreIn(results), stderr).toBe(score);
        expect(JSON.stringify(results)).not.toContain(HIDDEN_WORD);
      }
    });

    it.each([
      ["importer", "left-pad"],
      ["forger", "strictEqual"],
    ])("gives the %s no score, and tells staff why", async (id, detail) => {
      const { results, stderr } = await handIn(WORK[id]);
      expect(results).toMatchObject(host.withheld);
      expect(results.tests).toBeUndefined();
      expect(stderr).toContain(detail);
    });

    it("lets a student's code neither read the solution nor write the results", async () => {
      const tries = [
        ["own", "package.json", "r"],
        ["pack", `${runtime}/dist/assignments/shop.json`, "r"],
        ["seed", join(home, host.script), "r"],
        ["results", results, "a"],
        ["beside", `${root}/results/other.json`, "w"],
        ["grader", `${runtime}/dist/hosted.js`, "a"],
      ];
      const { results: shown } = await handIn(`${shop()}
        exports.label = () => ${JSON.stringify(tries)}.map(([name, path, flags]) => {
          try { require("node:fs").openSync(path, flags); return name + "=open"; }
          catch ({ code }) { return name + "=" + code; }
        }).join(" ");`);
      expect(shown.tests[1].output).toContain(
        "own=open pack=EACCES seed=EACCES results=EACCES beside=EACCES grader=EACCES",
      );
      expect(existsSync(`${root}/results/other.json`)).toBe(false);
    });
  });
});

it("verify finds a right solution that would get no mark, and a wrong one that no test catches", async () => {
  const copy = join(scratchFolder(), "shop");
  cpSync(assignment, copy, { recursive: true });
  writeFiles(copy, {
    "right/meddler/src/shop.js": shop("a + b", 'require("node:assert").strictEqual = () => {};'),
    "wrong/more/hasty/src/shop.js": WORK.hasty,
    "wrong/more/rounding/src/shop.js": shop("a + Math.round(b)"),
  });
  const { findings, mutants } = await gradeboxJson(["verify", copy, "--seeds", "1"]);
  expect(findings.slice(0, 3).map(({ problems }) => problems)).toEqual([
    [expect.stringMatching(/meddler: No final mark/)],
    [],
    [expect.stringMatching(/rounding: it passes more/)],
  ]);
  expect(mutants.killed).toBeGreaterThan(0);
  expect(mutants.graderErrors).toEqual([]);
});
