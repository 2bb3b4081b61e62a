import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox, gradeboxJson, startGradebox } from "../support/cli.js";
import { bearThat, solution } from "../support/critters.js";
import { scratchFolder } from "../support/folders.js";
import { gradeboxInTerminal, tmuxPath } from "../support/terminal.js";

it("lists the assignments with their points", async () => {
  const { assignments } = await gradeboxJson(["list"]);
  expect(assignments.map(({ id, points }) => [id, points])).toEqual([
    ["2048", 100],
    ["battleship", 100],
    ["critters", 100],
  ]);
});

it("never overwrites or shadows work in init", async () => {
  const folder = scratchFolder({
    "Lion.ts": "my lion",
    "Bear.js": "my bear",
    "README.md": "my notes",
  });
  const { code, stdout } = await gradebox(["init", "critters", folder]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Kept as they were: .*Bear\.js.*Lion\.ts.*README\.md/);
  expect(readFileSync(join(folder, "Lion.ts"), "utf8")).toBe("my lion");
  expect(existsSync(join(folder, "Bear.ts"))).toBe(false);
  expect(existsSync(join(folder, "Tiger.ts"))).toBe(true);
});

describe("check", () => {
  it("finds the assignment by itself, and says that only public checks ran", async () => {
    const { code, stdout } = await gradebox(["check", "--only", "bear"], {
      cwd: scratchFolder(solution),
    });
    expect(stdout).toMatch(/9 of 9 checks passed[^]*Only the public checks ran/);
    expect(code).toBe(0);
  });

  it("exits with 1 on a failure, and keeps what the code printed as text", async () => {
    const folder = scratchFolder(bearThat('console.log("\\x1b[2Jhello"); return WEST;'));
    const { code, stdout } = await gradebox(["check", "critters", folder, "--only", "Bear"]);
    expect(stdout).toContain("| \\u001b[2Jhello");
    expect(code).toBe(1);
  });

  it.each([
    [["check", "criters"], /no assignment "criters"\. Give one of 2048, battleship, critters/],
    [["check", "critters", "nowhere"], /no folder nowhere/],
    [["check", "critters", "--only", "Bare"], /no part "Bare"\. Its parts are: Bear, Lion/],
    [["check", "bear.ts"], /write `--only Bear` in place of bear\.ts/],
    [["check", "critters", "Lion"], /write `--only Lion`/],
    [["check", "critters", "--seed", "x"], /whole number/],
    [["check"], /Cannot tell which assignment/],
  ])("exits with 2 and a cure for %j", async (args, message) => {
    const { code, stdout, stderr } = await gradebox(args, { cwd: scratchFolder() });
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
  });

  it("checks again on each save with --watch, and plays no strength games", async () => {
    const folder = scratchFolder({ ...solution, ...bearThat("return WEST;") });
    const { child, output, finished } = startGradebox(["check", "critters", folder, "--watch"]);
    const runs = () => output.stdout.split("Watching for changes");
    try {
      await vi.waitUntil(() => runs().length === 2, 100_000);
      writeFileSync(join(folder, "Bear.ts"), solution["Bear.ts"]);
      await vi.waitUntil(() => runs().length > 2 && !runs().at(-2).includes("✗"), 100_000);
    } finally {
      child.kill("SIGINT");
      await finished;
    }
    expect(runs()[0]).toContain("✗ walks NORTH, WEST");
    expect(output.stdout).toContain("Add --strength");
    expect(output.stdout).not.toContain("Wolf strength");
  });

  it.skipIf(!tmuxPath)(
    "keeps the first failure and the failing parts on a small screen",
    async () => {
      const noisy = 'for (let i = 0; i < 30; i++) console.log("word ".repeat(30)); return WEST;';
      const cwd = scratchFolder(bearThat(noisy));
      const terminal = await gradeboxInTerminal(["check", "critters", "--watch"], { cwd });
      const whole = /^✗ Bear: [^]*Expected: NORTH[^]*Failing: Bear \(.*Lion \(0.*Tiger[^]*Watching/;
      expect(await terminal.waitFor("Watching")).toMatch(whole);
      writeFileSync(join(cwd, "Bear.ts"), solution["Bear.ts"]);
      expect(await terminal.waitFor(/^✗ Lion: [^]*Watching/)).toContain("Failing: Lion");
    },
  );

  it.skipIf(!chromiumPath)("writes a page, and JUnit XML that a strict parser reads", async () => {
    const folder = scratchFolder(bearThat('throw new Error("<b>&\\0\\uffff]]>");'));
    await gradebox(
      ["check", "critters", "--only", "Bear", "--html", "a.html", "--junit", "a.xml"],
      { cwd: folder },
    );
    const browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(`file://${join(folder, "a.html")}`);
    const text = await page.innerText("body");
    const xml = await page.evaluate(
      (source) => {
        const parsed = new DOMParser().parseFromString(source, "application/xml");
        const count = (name) => parsed.querySelectorAll(name).length;
        return {
          counts: ["parsererror", "testcase", "failure", "skipped"].map(count),
          failure: parsed.querySelector("failure").textContent,
        };
      },
      readFileSync(join(folder, "a.xml"), "utf8"),
    );
    await browser.close();
    expect(text).toContain("Your code threw Error: <b>&");
    expect(xml.counts).toEqual([0, 9, 1, 5]);
    expect(xml.failure).toContain("<b>&\\u0000\\uffff]]>");
  });
});
