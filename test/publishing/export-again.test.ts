import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { contentsOf } from "../../src/base/storage/folders.js";
import { readZip, zipOf } from "../../src/base/storage/zip.js";
import { cliPath, gradebox, projectRoot, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { SUM } from "../support/sum.js";

const DISK = pathToFileURL(join(projectRoot, "test/fixtures/faulty-disk.mjs")).href;
const EXPORT = ["export", "sum", "--out", "out"];
const POLICY = "gradebox/dist/policy.json";

const run = (cwd, flags = "") =>
  gradebox([...EXPORT, ...flags.split(" ").filter(Boolean)], { cwd });
const read = (cwd, path) => readFileSync(join(cwd, "out", path), "utf8");
const autograderOf = (cwd) => readZip(join(cwd, "out/gradescope.zip"));
const withEdition = (cwd, edition) =>
  writeFiles(cwd, { "sum/starter/README.md": edition, [`sum/starter/${edition}.md`]: edition });

async function settingsIn(cwd) {
  const autograder = await autograderOf(cwd);
  const { showHidden, attemptsPerDay } = JSON.parse(autograder[POLICY]);
  const { image } = JSON.parse(read(cwd, "prairielearn/info.json")).externalGradingOptions;
  const seconds = Number(/timeout -s KILL (\d+)/.exec(autograder.run_autograder)[1]);
  return { showHidden, attemptsPerDay, image, seconds };
}

it("brings all up to date after exports that were cut short, and still keeps an edit", async () => {
  const cutShort = (cwd, at) =>
    start(process.execPath, ["--import", DISK, cliPath, ...EXPORT], {
      cwd,
      env: { FAULT: JSON.stringify({ at }) },
    }).finished;
  const course = withEdition(scratchFolder(SUM), "first");
  await run(course);
  const { stderr } = await cutShort(course);
  const calls = /^CALLS (.*)$/m.exec(stderr)[1].split(",").length;
  writeFiles(course, { "out/kit/.gitignore": "Edited" });

  for (const at of [1, 5, Math.floor(calls / 2), Math.floor(calls * 0.9), calls - 4]) {
    const cwd = scratchFolder();
    cpSync(course, cwd, { recursive: true });
    for (const edition of ["second", "third"]) {
      expect((await cutShort(withEdition(cwd, edition), at)).code).toBe(2);
      rmSync(join(cwd, `sum/starter/${edition}.md`));
    }
    const { stdout } = await run(withEdition(cwd, "last"));
    expect(stdout, `${at}`).toMatch(/export again:\n.*\.gitignore\n\n/);
    expect(stdout, `${at}`).not.toContain("Replaced");
    const kit = contentsOf(join(cwd, "out/kit"));
    const zipped = await readZip(join(cwd, "out/kit.zip"));
    expect([String(kit["README.md"]), zipped["sum/README.md"]]).toEqual(["last", "last"]);
    expect(
      Object.keys(kit)
        .map((path) => `sum/${path}`)
        .sort(),
    ).toEqual(Object.keys(zipped).sort());
    expect((await autograderOf(cwd))["gradebox/dist/assignments/sum.json"]).toContain("last.md");
  }
});

it("leaves one seed when two run at once", async () => {
  const cwd = scratchFolder(SUM);
  const formats = ["--format gradescope", "--format prairielearn"];
  const runs = await Promise.all(formats.map((format) => run(cwd, format)));
  for (const [index, { stderr }] of runs.entries())
    if (stderr.includes("Another Gradebox run is using")) await run(cwd, formats[index]);
  const { seed } = JSON.parse(read(cwd, "seed.json"));
  expect((await autograderOf(cwd)).run_autograder).toContain(`SEED=${seed}\n`);
  expect(read(cwd, "prairielearn/tests/run.sh")).toContain(`SEED=${seed}\n`);
});

it("remembers the hosted graders' flags until they are changed or turned off", async () => {
  const cwd = scratchFolder(SUM);
  const flags = "--show-hidden hints --attempts-per-day 3 --time-limit 40 --image me/sum";
  const given = { showHidden: "hints", attemptsPerDay: 3, seconds: 2370, image: "me/sum" };
  expect((await run(cwd, flags)).stdout).not.toContain("Kept");
  expect((await run(cwd, "--format kit")).code).toBe(0);
  rmSync(join(cwd, "out/gradescope.zip"));
  expect((await run(cwd)).stdout).toContain(`Kept from the last export: ${flags}\n`);
  expect(await settingsIn(cwd)).toEqual(given);

  const { stdout } = await run(cwd, "--no-attempts-per-day --no-show-hidden --time-limit 20");
  expect(stdout).toMatch(/Attempts: no limit[^]*last export: --image me\/sum\n/);
  await run(cwd);
  expect(await settingsIn(cwd)).toEqual({ seconds: 1170, image: "me/sum" });
});

describe("an export whose record is of version 1", () => {
  async function exportedEarlier() {
    const cwd = scratchFolder(SUM);
    cpSync(join(projectRoot, "test/fixtures/export-1"), join(cwd, "out"), { recursive: true });
    const policy = read(cwd, "policy.json");
    // The zip does not fit its digest, as after an export that was cut short.
    return writeFiles(cwd, { "out/gradescope.zip": await zipOf({ [POLICY]: policy }) });
  }

  it("keeps its seed, its flags and its edits, and has the rest renewed", async () => {
    const cwd = await exportedEarlier();
    const { seed } = JSON.parse(read(cwd, "export.json"));
    writeFiles(cwd, { "out/kit/sum.ts": "Edited" });
    await run(cwd, "--format kit");
    const { stdout, stderr } = await run(cwd);
    expect(stdout).toMatch(/export again:\n.*sum\.ts\n\n/);
    expect([stderr, read(cwd, "kit/sum.ts")]).toEqual(["", "Edited"]);
    expect(read(cwd, "prairielearn/Dockerfile")).toContain("linux/amd64");
    expect((await autograderOf(cwd)).run_autograder).toContain(`SEED=${seed}\n`);
    expect(await settingsIn(cwd)).toEqual({
      showHidden: "hints",
      attemptsPerDay: 3,
      image: "me/sum",
      seconds: 570,
    });
  });
});
