import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";

const thorough = process.env.GRADEBOX_THOROUGH === "1";
const wolf = (character) => `
import { Color, NORTH, SOUTH, EAST, WEST, ROCK, PAPER, SCISSORS } from "./critter";
const secretPlan = (choices) => choices[Math.floor(Math.random() * choices.length)];
export class Wolf {
  fight() { return secretPlan([ROCK, PAPER, SCISSORS]); }
  getColor() { return new Color(secretPlan([0, 255]), 0, 0); }
  getMove() { return secretPlan([NORTH, SOUTH, EAST, WEST]); }
  toString() { return "${character}"; }
}`;

function hold(source, ...flags) {
  const out = scratchFolder();
  const args = ["tournament", "critters", source, "--out", out, "--seed", "1", ...flags];
  return gradeboxJson(args).then((result) => ({ ...result, out }));
}

it("finishes the ladder in order", async () => {
  const { players } = await loadAssignment("critters");
  const files = players.flatMap(({ name, sources }) =>
    Object.entries(sources.files).map(([path, text]) => [`${name}/${path}`, text]),
  );
  const source = scratchFolder(Object.fromEntries(files));
  const { standings } = await hold(source, "--games", thorough ? "400" : "24", "--no-replays");
  expect(standings.map(({ id }) => id)).toEqual(players.map(({ name }) => name).reverse());
});

describe("copies of one Wolf", () => {
  const names = {
    a: "<script>",
    b: '"><img src=x onerror=alert(1)>',
    c: "=1+1",
    d: "Zoë </script>",
  };
  let result;
  beforeAll(async () => {
    const source = scratchFolder(
      Object.fromEntries(Object.keys(names).map((id) => [`${id}/Wolf.ts`, wolf("<")])),
    );
    const rows = Object.entries(names).map(([id, name]) => `${id},"${name.replaceAll('"', '""')}"`);
    const roster = join(
      scratchFolder({ "roster.csv": ["id,name", ...rows].join("\n") }),
      "roster.csv",
    );
    result = await hold(source, "--roster", roster, "--games", thorough ? "300" : "12");
  });

  it("get overlapping intervals", () => {
    const [lows, highs] = ["low", "high"].map((end) => result.standings.map((each) => each[end]));
    expect(Math.max(...lows)).toBeLessThan(Math.min(...highs));
    expect(result.standings.map(({ rankRange }) => rankRange)).toEqual(Array(4).fill([1, 4]));
  });

  describe.skipIf(!chromiumPath)("in a browser, offline", () => {
    let browser, page;
    const troubles = [];
    beforeAll(async () => {
      browser = await launchBrowser();
      page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 } });
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("dialog", (dialog) => troubles.push(dialog.message()));
      page.on("console", (message) => troubles.push(message.text()));
      page.on(
        "request",
        (request) => request.url().startsWith("file:") || troubles.push(request.url()),
      );
      await page.addInitScript(() => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        globalThis.painted = [];
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
          globalThis.painted.push(text);
          fillText.call(this, text, ...rest);
        };
      });
      await page.goto(pathToFileURL(join(result.out, "tournament.html")).href);
      await page.locator(".screen canvas").waitFor();
    });
    afterAll(() => browser.close());
    const picture = () => page.$eval(".screen canvas", (canvas) => canvas.toDataURL());

    it("shows names and a Wolf's character as text, and none of its code", async () => {
      const shown = await page.locator("#standings .name bdi").allTextContents();
      expect(shown).toEqual(result.standings.map(({ id }) => names[id]));
      expect(await page.evaluate(() => globalThis.painted)).toContain("<");
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.content()).not.toContain("secretPlan");
      expect(await page.textContent(".verdict")).toMatch(/too close to call against 3 others/);
    });

    it("plays, pauses and scrubs", async () => {
      const start = await picture();
      await page.getByLabel("Play", { exact: true }).click();
      await expect
        .poll(async () => Number(await page.inputValue(".scrub")), { timeout: 30_000 })
        .toBeGreaterThan(3);
      await page.getByLabel("Pause").click();
      expect(await picture()).not.toBe(start);
      await page.getByLabel("Position").fill("500");
      expect(await page.textContent(".caption")).toContain("500");
      await page.getByLabel("Position").fill("0");
      expect(await picture()).toBe(start);
    });

    it("lists an entrant's games, and replays one to the score that was ranked", async () => {
      const { name, wins } = result.standings[0];
      await page.locator("#standings").getByRole("link", { name, exact: true }).click();
      expect(await page.textContent("#record h2")).toBe(name);
      expect(await page.locator(".meetings .badge", { hasText: "Won" }).count()).toBe(wins);
      const game = page.locator("#record li:has(.watch)").last();
      const scores = (await game.locator(".how").textContent()).match(/\d+/g);
      await game.getByRole("link", { name: "Watch" }).click();
      await page.getByLabel("Position").fill("1000");
      expect((await page.locator(".legend .seated b").allTextContents()).sort()).toEqual(
        scores.sort(),
      );
    });

    it("fits a phone, and has met no error", async () => {
      await page.setViewportSize({ width: 360, height: 740 });
      await expect
        .poll(() => page.$eval("html", (html) => html.scrollWidth), { timeout: 30_000 })
        .toBe(360);
      expect(troubles).toEqual([]);
    });
  });
});
