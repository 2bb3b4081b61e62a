import { execFileSync } from "node:child_process";
import { chromiumPath, findProgram, firefoxPath, pdftotextPath } from "./browser.js";
import { hasBubblewrap } from "./bubblewrap.js";

/** Workers and the command line run from dist/, so it must match the source under test. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}

export function teardown() {
  const absent = [
    !chromiumPath && "the tests of web pages, as Chromium is not installed",
    !firefoxPath && "the tests of web pages in Firefox, as it is not installed",
    !pdftotextPath && "the tests of printing, as pdftotext is not installed",
    !findProgram("tmux") && "the tests of terminal games, as tmux is not installed",
    !findProgram("redis-server", "valkey-server") &&
      "the tests of --queue, as neither Redis nor Valkey is installed",
    !hasBubblewrap &&
      "the tests of the jail, as bubblewrap is not installed or not allowed to work",
    !findProgram("unzip") && "the tests of hosted graders, as unzip is not installed",
  ];
  for (const what of absent.filter(Boolean)) console.log(`Skipped ${what}.`);
}
