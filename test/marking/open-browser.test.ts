import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox, startGradebox } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { RIGHT, SUM } from "../support/sum.js";

const PATIENTLY = { timeout: 200_000 };
const cwd = scratchFolder({ ...SUM, "class/s1/sum.ts": RIGHT });
beforeAll(() => gradebox(["grade", "sum", "class", "--out", "out"], { cwd }));

/** Runs `mark` for a user whose browser is a script, which notes its arguments and ends so. */
async function markAt(home, { exitCode = 0, temporary = scratchFolder() } = {}) {
  const bin = scratchFolder({
    browser: `#!/bin/sh\necho "$@" > "$0.tmp"\nmv "$0.tmp" "$0.txt"\nexit ${exitCode}\n`,
  });
  chmodSync(join(bin, "browser"), 0o755);
  const desktop = { XDG_CURRENT_DESKTOP: "X-Generic", DISPLAY: "", WAYLAND_DISPLAY: "" };
  const env = { ...desktop, HOME: home, TMPDIR: temporary, BROWSER: join(bin, "browser") };
  const run = startGradebox(["mark", "out", "--as", "Ann"], { cwd, env });
  const stop = (signal) => (run.child.kill(signal), run.finished);
  onTestFinished(() => stop("SIGINT"));
  const noted = join(bin, "browser.txt");
  await expect.poll(() => existsSync(noted), PATIENTLY).toBe(true);
  const { output } = run;
  return { given: readFileSync(noted, "utf8").trim(), output, stop };
}

describe.runIf(process.platform === "linux")("the browser that mark opens", () => {
  it.runIf(chromiumPath)("gets a private file, which leads to the page and then goes", async () => {
    const home = scratchFolder();
    const { given, output } = await markAt(home);
    const address = /http\S+/.exec(output.stdout)[0];
    expect(given).not.toContain(address.split("/")[3]);
    // A snap reads only what is in the home folder and has no dot in front.
    expect(relative(home, given)).toMatch(/^\w[^/]*\/\w+\.html$/);
    expect([given, dirname(given)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(pathToFileURL(given).href, { waitUntil: "commit" });
    await page.waitForSelector("main");
    expect(page.url()).toContain(address);
    await expect.poll(() => readdirSync(home), PATIENTLY).toEqual([]);
  });

  it("leaves no file after Ctrl-C, nor one of a run that was killed before", async () => {
    const home = scratchFolder({ "gradebox-mark-notes/mine.txt": "" });
    const killed = await markAt(home);
    await killed.stop("SIGKILL");
    expect(existsSync(killed.given)).toBe(true);
    expect((await (await markAt(home)).stop("SIGINT")).code).toBe(0);
    expect(readdirSync(home)).toEqual(["gradebox-mark-notes"]);
  });

  it("gets a temporary file where there is no home folder", async () => {
    const temporary = scratchFolder();
    const { given } = await markAt(join(scratchFolder(), "absent"), { temporary });
    expect(dirname(dirname(given))).toBe(temporary);
  });

  it("is excused when it fails, and leaves no file", async () => {
    const home = scratchFolder();
    const { output } = await markAt(home, { exitCode: 1 });
    await expect.poll(() => output.stderr, PATIENTLY).toContain("Paste the address");
    expect(readdirSync(home)).toEqual([]);
  });
});
