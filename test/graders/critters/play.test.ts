import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import drawing from "../../../graders/critters/replay.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { gradebox, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { pageData } from "../../support/replays.js";
import { gradeboxInTerminal, tmuxPath } from "../../support/terminal.js";
import { wolfText } from "./arena.js";

const solved = (name) => readFileSync(join(projectRoot, "graders/critters/solution", name), "utf8");

describe.skipIf(!tmuxPath)("in a terminal", () => {
  it("steps one Tiger round its square", async () => {
    const cwd = scratchFolder({ "Tiger.ts": solved("Tiger.ts") });
    const args = ["play", "critters", "--species", "Tiger=1", "--seed", "2"];
    const terminal = await gradeboxInTerminal(args, { cwd });
    const placeIn = async (round) => {
      const screen = await terminal.waitFor(new RegExp(`Round ${round}\\n[^]*Paused`));
      return /Tiger at \((\d+), (\d+)\)/.exec(screen).slice(1).map(Number);
    };
    await terminal.waitFor("Playing");
    await terminal.press("Space", "r");
    const [x, y] = await placeIn(0);
    await terminal.press(...Array(7).fill("Right"));
    expect(await placeIn(7)).toEqual([(x + 58) % 60, (y + 5) % 50]);
    await terminal.press("Left", "Left", "Left");
    expect(await placeIn(4)).toEqual([x, (y + 4) % 50]);
    await terminal.press("Space", "+", "+", "+");
    await terminal.waitFor("The end");
    await terminal.press("q");
    expect(await terminal.finished()).toMatchObject({ code: 0, restored: true });
  });

  it("keeps its shape at 80 × 24 under hostile text, with no colour", async () => {
    const cwd = scratchFolder({
      "Bear.ts": solved("Bear.ts"),
      "Wolf.ts": wolfText(`
        face = ["\\x1b", "🐺", "\\n", "\\u0301", "\\u202e", "狼"][Math.floor(Math.random() * 6)];
        toString() { return this.face; }
        getMove() { console.log("\\x1b[2Jgrr 🐺"); return CENTER; }`),
    });
    const args = ["play", "critters", "--rounds", "3", "--against", "sentry", "--seed", "1"];
    const terminal = await gradeboxInTerminal(args, { cwd, env: { NO_COLOR: "1" } });
    const screen = await terminal.waitFor(/The end[^]*3 Wolf \\u001b\[2Jgrr 🐺/u);
    const rows = screen.split("\n").filter((line) => line.startsWith("│"));
    expect(rows.map((line) => line.lastIndexOf("│"))).toEqual(Array(17).fill(63));
    expect(screen).toMatch(/B Bear +2\d/);
    expect(await terminal.screen({ colors: true })).not.toMatch(/[[;][34]8;/);
    await terminal.press("Space", "r");
    await terminal.waitFor(/Lion is left out[^]*Tiger is left out/);
    await terminal.resize(170, 56);
    expect(await terminal.waitFor(/60 × 50 ─[^]*└/)).toContain("🐺");
    await terminal.press("C-c");
    expect(await terminal.finished()).toMatchObject({ restored: true });
  });
});

it("leaves out classes that are missing, broken or hanging, and plays the rest", async () => {
  const cwd = scratchFolder({
    "Bear.ts": "export class Bear {",
    "Tiger.ts": solved("Tiger.ts"),
    "Wolf.ts": wolfText("age = 0; getMove() { while (++this.age > 9); return CENTER; }"),
  });
  const { code, stderr } = await gradebox(["play", "critters", "--html", "game.html"], { cwd });
  expect(code).toBe(0);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringContaining("Lion is left out. There is no readable Lion.ts"),
    expect.stringContaining("Bear is left out. Bear.ts does not compile"),
    expect.stringContaining("Wolf is left out from round 10. Your code ran out of time"),
  ]);
  expect(pageData(join(cwd, "game.html")).notes).toEqual(stderr.trim().split("\n"));
});

it.skipIf(!chromiumPath)("shows a lone Bear, its output and who is left out", async () => {
  const cwd = scratchFolder({
    "Bear.ts": `console.log("<b>growl</b>");\n${solved("Bear.ts")}`,
    "Wolf.ts": readFileSync("assignments/critters/Wolf.ts", "utf8"),
  });
  await gradebox(["play", "critters", "--rounds", "5", "--html", "game.html"], { cwd });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(cwd, "game.html")).href);
    await page.locator(".scrub").fill("5");
    expect(await page.locator(".versus, .legend, .guide").allTextContents()).not.toContainEqual(
      expect.stringContaining("Wolf"),
    );
    for (const [width, height] of [
      [1280, 600],
      [390, 667],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of [".toggle", ".screen canvas", ".notice >> nth=0"]) {
        const box = await page.locator(part).boundingBox();
        expect(box.y + box.height, part).toBeLessThanOrEqual(height);
      }
    }
    expect(await page.textContent(".beside")).toMatch(/Lion is left out.*Wolf is left out/);
    expect(await page.textContent(".printed pre")).toBe("0 Bear <b>growl</b>");
    expect(await page.textContent(".result")).toMatch(
      /^Alive after round 5: Stone \d+, Bear \d+\.$/,
    );
  } finally {
    await browser.close();
  }
});

it.each([
  ["", /^(Wolf beat pup|pup beat Wolf), 0–0 on the tie-break\.$/],
  ["throw 1;", /^Wolf broke in round 1, which is a forfeit\.$/],
])("says truly how a game of two lost packs ended (%s)", async (slip, result) => {
  const cwd = scratchFolder({
    "Wolf.ts": wolfText(`getMove() { ${slip} return NORTH; }`),
  });
  const world = ["--species", "Stone=200,Wolf=1", "--width", "20", "--height", "20", "--seed", "1"];
  await gradebox(["play", "critters", ...world, "--against", "pup", "--html", "a.html"], { cwd });
  const data = pageData(join(cwd, "a.html"));
  expect(data.result).toMatch(result);
  if (slip) return;
  const lives = data.replay.chart.series.slice(1).map(({ values }) => values.indexOf(0));
  expect(data.result.split(" ")[0]).toBe(data.names[lives.indexOf(Math.max(...lives))]);
  expect(drawing(data.replay, data.names).caption(1000)).toBe(
    `Round 1,000 of 1,000 · Both packs died out: Wolf's in round ${lives[0]}, and pup's in round ${lives[1]}`,
  );
});

it("says what to do without a terminal, and with nobody to watch", async () => {
  const piped = await gradebox(["play", "critters", "graders/critters/solution", "--rounds", "1"]);
  expect(piped).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/needs a terminal.*--html/),
  });
  const empty = await gradebox(["play", "critters", "assignments/critters", "--species", "Bear"]);
  expect(empty).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/not written yet[^]*nobody/),
  });
});

it.skipIf(!chromiumPath)("draws two packs of grey Ws in different colours", async () => {
  const cwd = scratchFolder({ "Wolf.ts": wolfText() });
  await gradebox(["play", "critters", "--against", ".", "--stock", "--html", "game.html"], { cwd });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    await page.goto(pathToFileURL(join(cwd, "game.html")).href);
    await page.locator(".scrub").fill("40");
    expect(await page.locator(".caption").textContent()).toMatch(/^Round 40 of 1,000/);
    const counts = await page.locator(".screen canvas").evaluate((canvas) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, height >> 3, width, height);
      const pixels = new Uint32Array(data.buffer);
      return [0xff1e8aff, 0xffffa82e].map((abgr) => pixels.filter((each) => each === abgr).length);
    });
    expect(Math.min(...counts)).toBeGreaterThan(300);
  } finally {
    await browser.close();
  }
});
