import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Undefined without a browser, and tests that need one are then skipped. */
export const chromiumPath =
  process.env.CHROMIUM_PATH ?? findProgram("chromium", "chromium-browser", "google-chrome");

export const firefoxPath = process.env.FIREFOX_PATH ?? findProgram("firefox-esr", "firefox");

export function launchBrowser() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export const pdftotextPath = findProgram("pdftotext");

/** Really prints a page, and gives the text of each sheet. Emulating print hides what is cut off. */
export async function printedSheets(page) {
  const input = await page.pdf({ format: "A4", margin: { left: "1cm", right: "1cm" } });
  const text = execFileSync(pdftotextPath, ["-raw", "-", "-"], { input, encoding: "utf8" });
  return text.replace(/[^\S\f]+/g, " ").split("\f");
}
