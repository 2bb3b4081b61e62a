import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gradebox } from "../support/cli.js";
import { solution } from "../support/critters.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { followPage, readProjectFile } from "../support/manual.js";

it("follows the student's guide in a kit", async () => {
  const cwd = scratchFolder();
  await gradebox(["init", "critters", cwd]);
  writeFiles(cwd, {
    ...solution,
    "tries/mine/Wolf.ts": solution["Wolf.ts"],
    "tries/other/Wolf.ts": readProjectFile("submissions/critters/sample-02-javascript/Wolf.ts"),
  });
  const wrongTiger = readProjectFile("graders/critters/wrong/Tiger/first-side-short/Tiger.ts");
  await followPage("docs/guides/do-an-assignment.md", cwd, {
    cli: "node_modules/gradebox/dist/cli.js",
    before(command) {
      if (command.endsWith("--only Tiger")) writeFiles(cwd, { "Tiger.ts": wrongTiger });
    },
  });
  const pages = ["game.html", "gradebox-out/critters-tournament/tournament.html"];
  expect(pages.filter((page) => !existsSync(join(cwd, page)))).toEqual([]);
});
