import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { renderReplayPage } from "../../../src/tournament/pages/replay-page.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { scratchFolder } from "../../support/folders.js";

// Paints each frame in its own shade of red.
const replayScript = `var gradeboxReplay = { default: (replay, names) => ({
  aspect: 2, framesPerSecond: 50,
  draw(context, frame, width, height) {
    context.fillStyle = "rgb(" + frame + " 0 0)";
    context.fillRect(0, 0, width, height);
  },
  caption: (frame) => replay.data.sign + " " + frame,
}) };`;
const replay = {
  frames: 201,
  data: { sign: "</script><b>" },
  chart: {
    title: "Pieces",
    series: [
      { label: { seat: 1 }, color: "red", values: [10, 20, 30] },
      { label: "Walls", color: "gray", values: [3, 2, 1] },
    ],
  },
};

describe.skipIf(!chromiumPath)("a replay page", () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());

  async function open(options) {
    const html = renderReplayPage({ title: "A game", names: [], replay, replayScript, ...options });
    const page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(join(scratchFolder({ "a.html": html }), "a.html")).href);
    return page;
  }
  const shade = (page) =>
    page.$eval("canvas", (canvas) => {
      return canvas.getContext("2d").getImageData(canvas.width - 2, 2, 1, 1).data[0];
    });

  it("scrubs the picture, the caption and the chart together", async () => {
    const page = await open({ names: ["<i>", "<script>"] });
    await page.getByLabel("Position").fill("100");
    expect(await shade(page)).toBe(100);
    expect(await page.textContent(".caption")).toBe("</script><b> 100");
    expect(await page.locator(".legend li").allTextContents()).toEqual(["<script>20", "Walls2"]);
    expect(await page.textContent(".versus")).toBe("<i> first player vs <script> second player");
  });

  it("plays to the end, stops there, and starts again from the top", async () => {
    const page = await open({ result: "Red won." });
    expect(await page.textContent(".result")).toBe("");
    await page.getByLabel("Speed").selectOption("8");
    await page.getByLabel("Play", { exact: true }).click();
    await page.getByText("</script><b> 200", { exact: true }).waitFor();
    expect(await page.textContent(".result")).toBe("Red won.");
    await page.getByLabel("Speed").selectOption("0.25");
    await page.getByLabel("Play", { exact: true }).click();
    await page.getByLabel("Pause").click();
    expect(await shade(page)).toBeLessThan(200);
  });

  it("follows the keyboard", async () => {
    const page = await open();
    for (const key of ["ArrowLeft", "Shift+ArrowRight", "ArrowRight", "+", "f"]) {
      await page.keyboard.press(key);
    }
    expect(await page.inputValue(".scrub")).toBe("21");
    expect(await page.inputValue(".speed")).toBe("2");
    await page.locator("#player:fullscreen").waitFor();
    await page.keyboard.press("Space");
    await page.getByText("</script><b> 200", { exact: true }).waitFor();
  });

  it("keeps the keys after a click on a control", async () => {
    const page = await open();
    await page.getByLabel("Speed").focus();
    await page.keyboard.press("ArrowRight");
    expect([await page.inputValue(".scrub"), await page.inputValue(".speed")]).toEqual(["1", "1"]);
    await page.getByLabel("Full screen").click();
    await page.locator("#player:fullscreen").waitFor();
    await page.keyboard.press("Space");
    await page.locator("#player:fullscreen").getByLabel("Pause").waitFor();
  });

  it("still ends a game that left no frames, or whose drawing throws", async () => {
    const broken = {
      replayScript: "var gradeboxReplay = { default: (replay) => replay.no.such };",
    };
    for (const options of [{ replay: { frames: 0, data: null } }, broken]) {
      const page = await open({ ...options, result: "A forfeited." });
      expect(await page.textContent(".result")).toBe("A forfeited.");
    }
  });

  it("shows the whole chart of a game that has no drawing", async () => {
    const page = await open({ replayScript: undefined });
    expect(await page.isVisible("canvas")).toBe(false);
    expect(await page.locator(".legend li").allTextContents()).toEqual(["Player 230", "Walls1"]);
  });
});
