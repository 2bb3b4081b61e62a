import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox, gradeboxJson, projectRoot, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkAllPackages } from "../support/installs.js";

const seeds = process.env.GRADEBOX_THOROUGH === "1" ? "20" : "1";
const cwd = scratchFolder();
cpSync(join(projectRoot, "docs", "examples"), cwd, { recursive: true });
const run = (...args) => gradeboxJson([...args, "--seed", "1"], { cwd });

describe.each([
  ["lru-cache", { fifo: 4, list: 10, object: 8, unfinished: 1 }],
  ["connect-four", { centre: 10, left: 7, lookahead: 10, "middle-only": 0 }],
])("%s", (id, scores) => {
  it("passes verify", async () => {
    const { findings, mutants, passed } = await run("verify", id, "--seeds", seeds);
    expect(findings.flatMap(({ problems }) => problems)).toEqual([]);
    expect(mutants.killed).toBeGreaterThan(10);
    expect(mutants.survivors.filter(({ why }) => !why)).toEqual([]);
    expect(passed).toBe(true);
  });

  it("grades its samples", async () => {
    const { students } = await run("grade", id, join(id, "samples"));
    const earned = students.map(({ id, score }) => [id.replace("sample-", ""), score]);
    expect(Object.fromEntries(earned)).toEqual(scores);
  });
});

it("marks the library project in all four ways", async () => {
  cpSync(join(cwd, "library", "project"), join(cwd, "hw", "solution"), { recursive: true });
  linkAllPackages(join(cwd, "hw", "solution"));
  cpSync(join(cwd, "library", "assignment"), join(cwd, "hw"), { recursive: true });
  const [complete, hasty] = (await run("grade", "hw", "library/samples")).students;
  expect(complete.score).toBe(100);
  const lost = hasty.checks.filter(({ status }) => status !== "passed").map(({ part }) => part);
  expect(lost).toEqual([...Array(3).fill("tests"), ...Array(3).fill("own tests"), "Lint"]);
});

it("keeps the cache's whole grader under 60 lines", () => {
  const text = (name) => readFileSync(join(cwd, "lru-cache", name), "utf8");
  expect((text("grader.ts") + text("hidden.ts")).match(/\n/g).length).toBeLessThan(60);
});

describe("the Connect Four tournament", () => {
  let result;
  beforeAll(async () => {
    const source = join("connect-four", "samples");
    result = await run(
      "tournament",
      "connect-four",
      source,
      "--landmarks",
      "--out",
      "cup",
      "--no-replays",
    );
  });

  it("ranks players with a plan first, and makes an illegal move a forfeit", () => {
    const order = result.standings.map(({ id }) => id);
    expect(order).toHaveLength(6);
    expect(order.slice(0, 2).sort()).toEqual(["sample-centre", "sample-lookahead"]);
    expect(new Set(result.forfeits.map(({ id, reason }) => `${id}: ${reason}`))).toEqual(
      new Set(["sample-middle-only: It chose 3, which is not a column with room."]),
    );
  });

  it.skipIf(!chromiumPath)("draws a replay with both players' discs", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(join(cwd, "cup", "tournament.html")).href);
      await page.locator("canvas").first().waitFor();
      for (let move = 0; move < 2; move++) await page.keyboard.press("ArrowRight");
      const shows = (colour) => {
        const canvas = document.querySelector("canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).includes(
          new Uint32Array(Uint8Array.from(colour).buffer)[0],
        );
      };
      await expect
        .poll(() => page.evaluate(shows, [0xe5, 0x48, 0x4d, 0xff]), { timeout: 30_000 })
        .toBe(true);
      await expect
        .poll(() => page.evaluate(shows, [0xf5, 0xc5, 0x18, 0xff]), { timeout: 30_000 })
        .toBe(true);
    } finally {
      await browser.close();
    }
  });
});

describe("the editor's types", () => {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const tsc = (...args) => start(process.execPath, [compiler, ...args]).finished;
  const declarations = scratchFolder();

  // Emitted apart from dist/, which other tests are reading.
  beforeAll(async () => {
    symlinkSync(join(projectRoot, "node_modules"), join(declarations, "node_modules"), "junction");
    expect((await tsc("-p", "tsconfig.types.json", "--outDir", declarations)).stdout).toBe("");
    expect((await gradebox(["new", "fresh"], { cwd })).code).toBe(0);
    writeFiles(join(cwd, "fresh"), {
      "misuse.ts": `import { median } from "./grader.js";
        // @ts-expect-error The result is a number.
        median.example("text", { points: 1, args: [[1]], returns: "1" });`,
    });
  });

  it.each(["lru-cache", "connect-four", "fresh"])("fit %s", async (id) => {
    const compilerOptions = { paths: { gradebox: [join(declarations, "index.d.ts")] } };
    const settings = JSON.stringify({ extends: "./tsconfig.json", compilerOptions });
    writeFiles(join(cwd, id), { "built.json": settings });
    expect(await tsc("-p", join(cwd, id, "built.json"))).toMatchObject({ stdout: "", code: 0 });
  });
});
