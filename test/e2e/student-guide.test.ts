import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gradebox, projectRoot, start } from "../support/cli.js";
import { solution } from "../support/critters.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";

const read = (path) => readFileSync(join(projectRoot, path), "utf8");
const guide = read("docs/student-guide.md");

it("runs every command of the student's guide in a kit, and shows its failure", async () => {
  const cwd = scratchFolder();
  await gradebox(["init", "critters", cwd]);
  linkDependencies(cwd);
  writeFiles(cwd, {
    ...solution,
    "tries/mine/Wolf.ts": solution["Wolf.ts"],
    "tries/other/Wolf.ts": read("submissions/critters/sample-02-javascript/Wolf.ts"),
  });
  const inKit = (args) =>
    start(process.execPath, ["node_modules/gradebox/dist/cli.js", ...args], { cwd }).finished;

  const commands = [...guide.matchAll(/```sh\n(.*?)\n```/gs)].flatMap(([, block]) =>
    block.split("\n"),
  );
  for (const command of commands) {
    const { code, stdout, stderr } = await inKit(command.split(" ").slice(2));
    expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
  }
  const pages = ["results.html", "game.html", "gradebox-out/critters-tournament/tournament.html"];
  expect(pages.filter((page) => !existsSync(join(cwd, page)))).toEqual([]);

  writeFiles(cwd, { "Tiger.ts": read("graders/critters/wrong/Tiger/first-side-short/Tiger.ts") });
  const squeezed = (text) => text.replace(/\s+/g, " ");
  const { stdout } = await inKit(["check", "--only", "Tiger"]);
  expect(squeezed(stdout)).toContain(squeezed(/```\n(✗.*?)```/s.exec(guide)[1]));
});
