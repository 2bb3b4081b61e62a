// The guides that need a download, sheets or a kit are followed in e2e/*-guide.test.ts.
import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { gradebox } from "../support/cli.js";
import { followPage, scratchCheckout } from "../support/manual.js";

it.each([
  "README.md",
  "docs/tutorial.md",
  "docs/guides/use-your-own-tests.md",
  "docs/guides/write-checks.md",
  "docs/guides/publish.md",
  "docs/guides/hold-a-tournament.md",
])("runs the commands of %s, which print what it shows", async (page) => {
  const quicker = { "npx gradebox verify hw": "npx gradebox verify hw --seeds 1" };
  await followPage(page, scratchCheckout(), { quicker });
});

it.each([[[]], [["--from", "docs/examples/library/project"]]])(
  "has the guide that new %j names",
  async (flags) => {
    const { stdout } = await gradebox(["new", "hw", ...flags], { cwd: scratchCheckout() });
    expect(existsSync(/^The guide is (.+)$/m.exec(stdout)[1])).toBe(true);
  },
);
