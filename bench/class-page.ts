import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { reportPath } from "../src/gradebook/folder/open.js";
import { launchChromium } from "./browser.js";
import { studentId } from "./classes.js";
import { gradedClass } from "./graded-class.js";
import type { Figure } from "./measure.js";

const CLASS_SIZE = 1_000;
const TRIES = 5;

/** From asking for the address, in a tab that shares no cache, until `shown` has been painted. */
async function secondsToOpen(browser: Browser, address: string, shown: string): Promise<number> {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(address);
  const isShown = await page.evaluate(async (selector) => {
    // Two frames, so that the first has been painted.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return document.querySelector(selector)?.checkVisibility();
  }, shown);
  const seconds = (performance.now() - started) / 1000;
  await page.close();
  if (!isShown) throw new Error(`${address} did not show ${shown}.`);
  return seconds;
}

export async function benchClassPage(): Promise<Figure[]> {
  const file = reportPath(await gradedClass("critters", CLASS_SIZE));
  const browser = await launchChromium();
  async function figure(name: string, hash: string, shown: string): Promise<Figure> {
    const times: number[] = [];
    while (times.length < TRIES)
      times.push(await secondsToOpen(browser, pathToFileURL(file).href + hash, shown));
    const value = times.toSorted((a, b) => a - b)[(TRIES - 1) / 2]!;
    const detail = `the median of ${times.map((time) => time.toFixed(2)).join(", ")}`;
    return { name, value, unit: "s", atMost: 1, detail };
  }
  try {
    return [
      await figure("Opening the class page of 1,000", "", "#students tbody tr"),
      await figure("Opening it at a student", `#student=${studentId(CLASS_SIZE - 1)}`, ".code"),
      { name: "Its size", value: statSync(file).size / 2 ** 20, unit: "MB" },
    ];
  } finally {
    await browser.close();
  }
}
