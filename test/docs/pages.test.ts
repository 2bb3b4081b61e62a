// The guides that need a download, sheets or a kit are followed in e2e/*-guide.test.ts.
import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { hasBubblewrap } from "../support/bubblewrap.js";
import { gradebox } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { followPage, scratchCheckout } from "../support/manual.js";
import { DOUBLING } from "../support/projects.js";

const quicker = { "npx gradebox verify hw": "npx gradebox verify hw --seeds 1" };

it.each([
  "README.md",
  "docs/tutorial.md",
  "docs/guides/write-checks.md",
  "docs/guides/publish.md",
  "docs/guides/hold-a-tournament.md",
])("runs the commands of %s, which print what it shows", async (page) => {
  await followPage(page, scratchCheckout(), { quicker });
});

it.skipIf(!hasBubblewrap)("runs the commands of the guide to your own tests", async () => {
  await followPage("docs/guides/use-your-own-tests.md", scratchCheckout(), { quicker });
});

it.each([[[]], [["--from", "."]]])("has the guide that new %j names", async (flags) => {
  const { stdout } = await gradebox(["new", "hw", ...flags], { cwd: scratchFolder(DOUBLING) });
  expect(existsSync(/^The guide is (.+)$/m.exec(stdout)[1])).toBe(true);
});
