import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readZip, zipOf } from "../../src/base/storage/zip.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { sampleCourse, startSite } from "../support/site.js";
import { RIGHT, WRONG } from "../support/sum.js";

describe.skipIf(!chromiumPath)("a student's way from a link to feedback", () => {
  let cwd, site, browser;
  beforeAll(async () => {
    cwd = sampleCourse({
      "work/src/sum.ts": WRONG,
      "work/node_modules/big/index.js": "",
      "notes.txt": "",
    });
    [site, browser] = await Promise.all([startSite(cwd), launchBrowser()]);
  });
  afterAll(() => browser?.close());

  it.each([
    ["a desktop", "aash", { viewport: { width: 1280, height: 800 } }],
    [
      "a phone",
      "bbirch",
      { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true },
    ],
  ])("works on %s", async (_, id, device) => {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (line) => line.text().includes("Content Security") && faults.push(line.text()),
    );
    async function see(text) {
      await page.getByText(text).first().waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
        device.viewport.width,
      );
    }
    async function handIn(chooser, files) {
      await page.getByLabel(chooser).setInputFiles(files);
      await page.getByRole("button", { name: "Hand in" }).click();
    }

    await page.goto(site.links[id], { waitUntil: "commit" });
    await see("2099-01-01 20:00 EST");
    expect(page.url()).toBe(`${site.address}/`);
    await page.getByRole("link", { name: "hw1: Sum" }).click();
    await handIn("Files or a zip", join(cwd, "notes.txt"));
    await see("Expected sum.ts, but found only notes.txt");
    await handIn("Or a folder", join(cwd, "work"));
    await see("Attempt 1 at hw1 was received");
    await see("list[0] + list[1]");
    expect(await page.locator(".total strong").innerText()).toMatch(/^4\D+10$/);

    await page.getByRole("link", { name: "Back to hw1" }).click();
    await handIn("Files or a zip", {
      name: "work.zip",
      mimeType: "application/zip",
      buffer: await zipOf({ "sum.ts": RIGHT }),
    });
    await see("list.reduce");
    expect(await page.locator(".total strong").innerText()).toMatch(/^10\D+10$/);

    await page.getByRole("link", { name: "Back to hw1" }).click();
    await page.getByRole("link", { name: /Attempt\s1/ }).click();
    await see("Open the latest, attempt 2");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download this attempt" }).click(),
    ]);
    expect(await readZip(await download.path())).toEqual({ "src/sum.ts": WRONG });

    await page.getByRole("button", { name: "Sign out" }).click();
    await see("Open it, or paste it here");
    expect((await page.goto(site.address)).status()).toBe(401);
    expect(faults).toEqual([]);
  });
});
