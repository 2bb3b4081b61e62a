import { expect, it } from "vitest";
import { findProject } from "../../src/publishing/adopt/project.js";
import { commandsFor } from "../../src/publishing/adopt/test-command.js";
import { scratchFolder } from "../support/folders.js";

async function commandsOf(scripts) {
  const project = findProject(scratchFolder({ "package.json": JSON.stringify({ scripts }) }));
  return (await commandsFor(project, async () => [])).commands;
}

it.each([
  [{ test: "vitest --ui" }, ["vitest run"]],
  [{ test: "jest src --watchAll -w 2" }, ["jest src -w 2"]],
  [{ test: "npx mocha -w --ui tdd | tee log" }, ["mocha --ui tdd"]],
  [{ test: "npm run lint && npm run unit -- src", lint: "a && b", unit: "jest" }, ["jest src"]],
  [{ pretest: "tsc", test: "mocha dist" }, ["mocha dist", "tsc && mocha dist"]],
])("turns the scripts %j into %j", async (scripts, lines) => {
  expect((await commandsOf(scripts)).map(({ command }) => command)).toEqual(lines);
});

it("takes a script's variables out of its line", async () => {
  expect(await commandsOf({ test: 'cross-env TZ="Asia/Tokyo" jest' })).toEqual([
    { command: "jest", runner: "jest", env: { TZ: "Asia/Tokyo" } },
  ]);
});

it.each([
  ["jest a && jest b", "starts a runner 2 times"],
  ["ava", "--junit"],
])("refuses the script %j", async (test, message) => {
  await expect(commandsOf({ test })).rejects.toThrow(message);
});
