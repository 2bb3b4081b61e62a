import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { readZip, zipOf } from "../../src/base/storage/zip.js";
import { gradeFolder } from "../../src/gradebook/folder/grade-folder.js";
import { PutOff } from "../../src/gradebook/folder/grade-students.js";
import { untried } from "../../src/grading/grade-reading.js";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { attemptFileName, listAttempts } from "../../src/intake/layouts/site.js";
import { writeFiles } from "../support/folders.js";
import { marksIn, sampleCourse, startSite } from "../support/site.js";
import { RIGHT, WRONG } from "../support/sum.js";

const hoursAgo = (hours) =>
  new Date(Date.now() - hours * 3600_000).toISOString().replace(/\.\d+/, "");

describe("one site", () => {
  let cwd, site;
  const setRules = (rules) => writeFiles(cwd, { "hw1.yml": `timeZone: UTC\n${rules}` });
  const attemptsOf = (id) => listAttempts(join(cwd, "hw1")).filter(({ by }) => by === id);
  beforeAll(async () => {
    cwd = sampleCourse({ "work/sum.ts": WRONG, "work/node_modules/big/index.js": "" });
    site = await startSite(cwd);
  });

  it("explains a bad upload, and counts no attempt", async () => {
    const zip = await zipOf({ "sum.ts": RIGHT });
    const many = Object.fromEntries(Array.from({ length: 2010 }, (_, at) => [`${at}.txt`, ""]));
    for (const [files, status, words] of [
      [{}, 422, "No files were chosen"],
      [{ "notes.txt": "hello" }, 422, "Expected sum.ts, but found only notes.txt"],
      [{ "work.zip": zip.subarray(0, 40) }, 422, "damaged or cut short"],
      [{ "../sum.ts": RIGHT }, 422, "cannot be called"],
      [{ "sum.ts": " ".repeat(300_000) }, 422, "may be at most 256 KB"],
      [
        { "work.zip": await zipOf({ "sum.ts": RIGHT, film: Buffer.alloc(41 << 20) }) },
        413,
        "limit is 40 MB",
      ],
      [{ film: Buffer.alloc(22 << 20) }, 413, "limit is 20 MB"],
      [many, 413, "2000 files at most"],
    ]) {
      const text = expect.stringMatching(new RegExp(`${words}.*no attempt was used`));
      expect(await site.handIn("ddale", files)).toEqual({ status, text });
    }
    expect(attemptsOf("ddale")).toEqual([]);
  });

  it("gives no receipt for work that it cannot store", async () => {
    const [attempts, away] = [join(cwd, "hw1/attempts"), join(cwd, "away")];
    renameSync(attempts, away);
    writeFileSync(attempts, "");
    const refused = await site.handIn("aash", { "sum.ts": RIGHT });
    rmSync(attempts);
    renameSync(away, attempts);
    expect(refused).toEqual({
      status: 507,
      text: expect.stringContaining("could not store your work"),
    });
    await vi.waitFor(
      () => expect(site.output.stderr).toContain("The work of aash was refused"),
      60_000,
    );
  });

  it("takes work from submit, which remembers the link outside the project", async () => {
    const first = await site.run("submit", "work", "--link", site.links.aash);
    expect(first).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /Attempt 1 at hw1 was received from Ann Sample[^]*4\/10 points/,
      ),
    });
    writeFiles(cwd, { "work/sum.ts": RIGHT });
    const { receipt, student } = JSON.parse((await site.run("submit", "work", "--json")).stdout);
    expect([receipt.attempt, student.score, student.maxScore]).toEqual([2, 10, 10]);
    expect(
      await readZip(join(cwd, "hw1/attempts", attemptFileName(attemptsOf("aash")[1]))),
    ).toEqual({ "sum.ts": RIGHT });
    if (process.platform !== "win32")
      expect(statSync(join(cwd, ".config/gradebox/links.json")).mode & 0o077).toBe(0);
  });

  it("keeps the folder up to date for other commands, and lets nobody else grade it", async () => {
    await vi.waitUntil(async () => (await marksIn(cwd)).aash.mark.final === 15, {
      timeout: 120_000,
      interval: 500,
    });
    for (const args of [
      ["serve", "term.yml", "--port", "0"],
      ["grade", "sum", "hw1/attempts", "--out", "hw1"],
    ])
      expect(await site.run(...args)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("is grading hw1"),
      });
  });

  it("shares attempts and their limit within a group", async () => {
    setRules("attemptsPerDay: 3\ngroups:\n  - [bbirch, ccole, ddale]\n");
    const first = await site.handIn("bbirch", { "sum.ts": RIGHT });
    await site.handIn("ccole", { "sum.ts": WRONG });
    const third = await site.handIn("ddale", { "sum.ts": RIGHT });
    expect([third.receipt.attempt, (await site.feedback("ccole", first)).score]).toEqual([3, 10]);
    expect(await site.handIn("ccole", { "sum.ts": WRONG })).toEqual({
      status: 429,
      text: expect.stringContaining("3 attempts in any 24 hours"),
    });
  });

  it("takes work only while the assignment is open, which an extension prolongs", async () => {
    setRules("opens: 2099-01-01\n");
    expect((await site.handIn("aash", { "sum.ts": RIGHT })).text).toContain(
      "hw1 opens at 2099-01-01 23:59 UTC",
    );
    const closed = `due: ${hoursAgo(30)}\ncloses: ${hoursAgo(2)}\nlate: { penalty: 10% }\ngroups:\n  - [bbirch, ccole, ddale]\n`;
    setRules(closed);
    expect((await site.handIn("aash", { "sum.ts": RIGHT })).text).toContain("hw1 closed at");
    setRules(`${closed}extensions: { aash: 1 day }\n`);
    writeFileSync(join(cwd, "term.yml"), "lateDays: 3\n", { flag: "a" });
    expect((await site.handIn("aash", { "sum.ts": RIGHT })).text).toContain("1 day late");
    expect(await site.pageText("aash", "/")).toMatch(
      /3 late days.*up to 1 of them.*with your extension/,
    );
  });

  it("grades all that it took before it ends, and the term spends the late days", async () => {
    expect((await site.stop("SIGTERM")).code).toBe(0);
    expect((await site.run("term", "term.yml")).code).toBe(0);
    expect(
      Object.values(await marksIn(cwd)).map(({ mark }) => [mark.final, mark.lateDays.used]),
    ).toEqual([
      [15, 1],
      [15, 2],
      [15, 2],
      [15, 2],
    ]);
  });

  it("withholds the marks of a group whose newest attempt is not graded yet", async () => {
    const name = attemptFileName({ by: "ccole", number: 4, at: new Date().toISOString() });
    writeFiles(cwd, { [`hw1/attempts/${name}`]: await zipOf({ "sum.ts": WRONG }) });
    const { aash, bbirch } = await marksIn(cwd);
    expect([aash.mark.final, bbirch.mark.final, bbirch.doubts[0].kind]).toEqual([
      15,
      null,
      "waiting-attempt",
    ]);
  });
});

it("leaves a student whose job is put off as they were, and grades the others", async () => {
  const cwd = sampleCourse({ "hw1/attempts/site.json": "{}" });
  const [folder, pack] = [join(cwd, "hw1"), { ...(await loadAssignment("2048")), players: [] }];
  async function run({ sources, checkIds }) {
    if (JSON.stringify(sources).includes("loops")) throw new PutOff();
    return {
      checks: untried(
        pack.outline.checks.filter(({ id }) => checkIds.includes(id)),
        "failed",
        "",
      ),
      notes: [],
      holds: [],
    };
  }
  const update = () =>
    gradeFolder({
      pack,
      folder,
      checks: pack.outline.checks,
      source: join(folder, "attempts"),
      roster: join(cwd, "roster.csv"),
      openExecutor: async () => ({ capacity: 2, run, close() {} }),
    });
  await update();
  for (const [second, by, text] of [
    [1, "aash", "// loops"],
    [2, "bbirch", "// ends"],
  ]) {
    const name = attemptFileName({ by, number: 1, at: `2026-10-05T23:10:0${second}.000Z` });
    writeFiles(cwd, {
      [`hw1/attempts/${name}`]: await zipOf({ [`${pack.outline.files[0]}.ts`]: text }),
    });
  }
  const [aash, bbirch] = (await update()).book.entries;
  expect([aash.mark.final, aash.doubts[0].kind, bbirch.result.status]).toEqual([
    null,
    "waiting-attempt",
    "graded",
  ]);
});

it("has every receipt's work, graded, after ten kills under load", async () => {
  const ids = Array.from({ length: 40 }, (_, at) => `sample${at}`);
  const cwd = sampleCourse({ "roster.csv": `Username\n${ids.join("\n")}\n` });
  const receipts = [];
  let links;
  let sent = 0;
  for (let kill = 0; kill < 10; kill++) {
    const site = await startSite(cwd, { links });
    ({ links } = site);
    const goal = receipts.length + 5;
    // The last kills come late enough to meet an update of the folder.
    const [pause, lasts] = kill < 8 ? [0, 0] : [150, 1100 + 400 * (kill - 8)];
    async function load() {
      for (; ; await sleep(pause)) {
        const [id, isRight] = [ids[sent % ids.length], sent % 3 === 0];
        const code = `${isRight ? RIGHT : WRONG}// ${sent++}\n`;
        const taken = await site.handIn(id, { "sum.ts": code }).catch(() => undefined);
        if (!taken) return;
        if (taken.receipt) receipts.push({ id, code, isRight, taken });
      }
    }
    const loads = [load(), load(), load()];
    await Promise.all([
      vi.waitUntil(() => receipts.length >= goal, { timeout: 120_000, interval: 3 }),
      sleep(lasts),
    ]);
    await Promise.all([site.stop("SIGKILL"), ...loads]);
  }

  const site = await startSite(cwd, { links });
  const attempts = listAttempts(join(cwd, "hw1"));
  const codeOf = async (attempt) =>
    (await readZip(join(cwd, "hw1/attempts", attemptFileName(attempt))))["sum.ts"];
  await Promise.all(
    receipts.map(async ({ id, code, isRight, taken }) => {
      expect(
        await codeOf(
          attempts.find(({ by, number }) => by === id && number === taken.receipt.attempt),
        ),
      ).toBe(code);
      expect((await site.feedback(id, taken)).score).toBe(isRight ? 10 : 4);
    }),
  );
  expect((await site.stop("SIGTERM")).code).toBe(0);
  const marks = await marksIn(cwd);
  for (const [id, latest] of new Map(attempts.map((attempt) => [attempt.by, attempt])))
    expect(marks[id].mark.final).toBe((await codeOf(latest)).startsWith(RIGHT) ? 15 : 4);
});

it("refuses a project without its code, where the tests read that code as a file", async () => {
  const html = "<script src='index.js'></script>";
  const cwd = sampleCourse({
    "lab/grader.ts": `import { assignment, suite } from "gradebox";
      export default assignment({ title: "T", checks: { t: suite("a.test.js", { command: "node --test" }) } });`,
    "lab/solution/package.json": "{}",
    "lab/solution/a.test.js": `require("node:test")("sets one", () =>
      require("node:assert").match(require("node:fs").readFileSync("index" + ".js", "utf8"), /one/));`,
    "lab/solution/index.js": "const one = 1;",
    "lab/starter/index.js": "// Write here.",
    "lab/solution/index.html": html,
    "lab/starter/index.html": html,
    "term.yml": "roster: roster.csv\nassignments: [{ folder: hw1, assignment: lab }]\n",
  });
  const site = await startSite(cwd);
  expect(await site.handIn("aash", { "index.html": html })).toMatchObject({
    status: 422,
    text: expect.stringContaining("Your own code is missing. Hand in index.js too."),
  });
  expect((await site.handIn("aash", { "index.js": "let one;" })).status).toBe(201);
});
