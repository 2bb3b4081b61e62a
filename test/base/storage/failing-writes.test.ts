import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { readZip } from "../../../src/base/storage/zip.js";
import { mapInFlight } from "../../../src/grading/workers/in-flight.js";
import { cliPath, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { RIGHT, SUM, WRONG } from "../../support/sum.js";

const DISK = pathToFileURL(join(projectRoot, "test/fixtures/faulty-disk.mjs")).href;
const GRADE = "grade sum download --course course.yml --out out --jobs 1";

const course = scratchFolder({
  ...SUM,
  "download/s1/sum.ts": WRONG,
  "course.yml": "rubric:\n  style: 5\n",
  "marks.csv": "id,name,style\ns1,s1,2\n",
  "book.csv":
    "Student,ID,SIS User ID,SIS Login ID,Section,Sum (7001)\n    Points Possible,,,,,15.00\nAnn Ash,1,s1,s1,A,\n",
});

function run(cwd, command, fault = {}) {
  const env = { FAULT: JSON.stringify(fault) };
  return start(process.execPath, ["--import", DISK, cliPath, ...command.split(" ")], { cwd, env })
    .finished;
}

/** Every file of `out`. A zip stands for its entries, whose times differ from run to run. */
async function storedIn(folder) {
  const files = {};
  for (const name of readdirSync(join(folder, "out"), { recursive: true })) {
    const path = join(folder, "out", name);
    if (!statSync(path).isFile()) continue;
    const content = name.endsWith(".zip")
      ? JSON.stringify(await readZip(path))
      : readFileSync(path, "latin1");
    // A file of marking/ has a random name, and each copy of the course is in another place.
    const key = name.endsWith(".jsonl") ? /"id":"(\w+)"/.exec(content)[1] : name;
    files[key] = content.replace(/"places": \[[^\]]*\]|\w+\.jsonl/g, "");
  }
  return files;
}

async function runOnCopy(command, fault) {
  const copy = scratchFolder();
  cpSync(course, copy, { recursive: true });
  const ended = await run(copy, command, fault);
  return { ...ended, copy, files: await storedIn(copy) };
}

beforeAll(async () => {
  for (const command of [`${GRADE} --seed 1`, "override out s1 1 --reason First", "report out"]) {
    const { code, stderr } = await run(course, command);
    expect(code, stderr).toBe(0);
  }
  await run(course, "override out s1 --days-late 0 --reason Second");
  writeFiles(course, { "download/s1/sum.ts": RIGHT });
});

describe("when each write in turn fails or falls short", () => {
  it.each([
    `${GRADE} --seed 2 --junit out/junit.xml`,
    "rubric out marks.csv",
    "override out s1 7 --reason Appeal",
    "report out --gradebook book.csv --allow-unmarked --reveal",
  ])("%s says so, and leaves each file old or new", async (command) => {
    const old = await storedIn(course);
    const [whole, piecemeal] = await Promise.all([
      runOnCopy(command),
      runOnCopy(command, { kind: "piecemeal" }),
    ]);
    expect(whole.code, whole.stderr).toBe(0);
    expect(whole.files).not.toEqual(old);
    expect([piecemeal.code, piecemeal.files]).toEqual([0, whole.files]);

    // A file that was written in some other way would be missed by all that follows.
    const calls = /^CALLS (.*)$/m.exec(whole.stderr)[1].split(",");
    const changed = Object.keys(whole.files).filter((name) => whole.files[name] !== old[name]);
    expect(calls.filter((call) => call === "rename").length).toBeGreaterThanOrEqual(changed.length);

    await mapInFlight(calls, 2, async (call, at) => {
      const { code, stderr, files } = await runOnCopy(command, { at });
      const cause = call === "write" ? "the disk is full" : "EIO";
      expect([at, code, stderr]).toEqual([
        at,
        2,
        expect.stringMatching(
          new RegExp(`Could not write out\\S+: ${cause}.* run the command again`),
        ),
      ]);
      const neither = Object.keys({ ...old, ...files }).filter(
        (name) => files[name] !== old[name] && files[name] !== whole.files[name],
      );
      expect(neither, `${call} ${at}`).toEqual([]);
    });
  });
});

describe("a file that Windows will not replace", () => {
  const override = (times) =>
    runOnCopy("override out s1 7 --reason Appeal", { kind: "held", at: "grades.csv", times });

  it("is written once a virus scanner lets go of it", async () => {
    const { code, files } = await override(3);
    expect(code).toBe(0);
    expect(files["grades.csv"]).not.toBe((await storedIn(course))["grades.csv"]);
  });

  it("is explained when it stays open", async () => {
    const { code, stderr } = await override(undefined);
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(
        /grades\.csv: another program, such as Excel, has it open.*Close it.*is stored already/,
      ),
    ]);
  });
});

it("no code of the engine writes a file except through src/base/storage", () => {
  const WRITERS = /\b(writeFile|appendFile|copyFile|cp|createWriteStream)(Sync)?\(/;
  const writers = readdirSync(join(projectRoot, "src"), { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    // The guest's files are in memory, and a jail's are thrown away.
    .filter((path) => path.endsWith(".ts") && !/\b(guest|jail|jailed|watch-steps)\b/.test(path))
    .filter((path) => WRITERS.test(readFileSync(join(projectRoot, "src", path), "utf8")));
  // The other two copy packages into a draft, and into a kit's node_modules.
  expect(writers.sort()).toEqual([
    "base/storage/atomic.ts",
    "publishing/adopt/copy-project.ts",
    "publishing/kit/start-main.ts",
  ]);
});
