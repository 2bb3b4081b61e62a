import { expect, it } from "vitest";
import { gradebox } from "../support/cli.js";
import { readProjectFile } from "../support/manual.js";

const help = async (...args) => (await gradebox([...args, "--help"])).stdout;
const sorted = (flags) => [...new Set(flags)].sort();
const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
const flagsInHelp = (text) => text.match(/(?<=^ {2})--[a-z-]+/gm) ?? [];

/** The text under each heading of a page, by that heading. The text above them all is under "". */
function sectionsOf(page) {
  const [opening, ...rest] = readProjectFile(page).split(/^##+ (.*)$/m);
  const pairs = rest.flatMap((heading, at) => (at % 2 ? [] : [[heading, rest[at + 1]]]));
  return new Map([["", opening], ...pairs]);
}

const commands = [...sectionsOf("docs/reference/commands.md")]
  .filter(([heading]) => heading.startsWith("`"))
  .map(([heading, text]) => [heading.replaceAll("`", ""), text]);

it("lists every command with its arguments, and no other", async () => {
  const real = (await help()).split("Commands:")[1].match(/(?<=^ {2})\S.*?(?= {2})/gm);
  const usages = real.map((usage) => usage.replace(" [options]", ""));
  expect(sorted([...commands.map(([usage]) => usage), "help [command]"])).toEqual(sorted(usages));
});

it.each(commands)("gives %s its real flags", async (usage, text) => {
  expect(sorted(flagsIn(text))).toEqual(sorted(flagsInHelp(await help(usage.split(" ")[0]))));
});

it.each(["Critters", "2048", "Battleship"])("gives the game %s its real flags", async (title) => {
  const sections = sectionsOf("docs/reference/built-in-games.md");
  const id = title.toLowerCase();
  const real = flagsInHelp((await help("play", id)) + (await help("simulate", id)));
  expect(sorted(flagsIn(sections.get("") + sections.get(title)))).toEqual(sorted(real));
});
