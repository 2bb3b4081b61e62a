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
