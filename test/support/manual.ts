// Follows a page of the manual as its reader would, and checks the output that the page shows.
//
// - Each line of an `sh` block is a command.
// - A `text` block is all that the command before it prints on standard output. In that block,
//   "…" stands for any text in a line, or for any lines if it is alone on its line.
// - A block whose first line is a comment with only a path, such as `# course.yml`, is that file.
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { cliPath, projectRoot, start } from "./cli.js";
import { scratchFolder, writeFiles } from "./folders.js";
import { linkAllPackages, linkDependencies } from "./installs.js";

export const readProjectFile = (path) => readFileSync(join(projectRoot, path), "utf8");

/** A folder with the parts of a checkout that the manual's commands name. */
export function scratchCheckout() {
  const folder = scratchFolder();
  for (const path of ["docs/examples", "submissions/critters"]) {
    cpSync(join(projectRoot, path), join(folder, path), { recursive: true });
  }
  return linkAllPackages(folder);
}

function stepsOf(page) {
  const steps = [];
  for (const [, language, text] of readProjectFile(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    const [, path] = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(text) ?? [];
    if (path) steps.push({ files: { [path]: text } });
    else if (language === "text") steps.at(-1).shown = text;
    else if (language === "sh") {
      const commands = text.replace(/ +#.*/g, "").trim();
      steps.push(...commands.split(/\n| && /).map((command) => ({ command })));
    }
  }
  return steps;
}

function patternOf(shown) {
  const lines = shown.trimEnd().split("\n");
  const patterns = lines.map((line) => {
    if (line === "…") return "(?:.*\\n)*?";
    return `${line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*")} *\\n`;
  });
  return new RegExp(`^${patterns.join("")}$`);
}

async function runGradebox(args, { cwd, cli }, shown = "") {
  const isServer = args[0] === "mark";
  const flags = isServer ? ["--no-open"] : [];
  const { child, output, finished } = start(process.execPath, [cli, ...args, ...flags], { cwd });
  if (isServer) {
    try {
      await expect.poll(() => output.stdout, { timeout: 100_000 }).toContain("Ctrl-C");
      return output.stdout;
    } finally {
      child.kill("SIGINT");
      await finished;
    }
  }
  const { code, stdout, stderr } = await finished;
  expect(code, `gradebox ${args.join(" ")}\n${stdout}${stderr}`).toBe(shown.includes("✗") ? 1 : 0);
  return stdout;
}

/** Runs one command, and returns what it prints. Only Gradebox is really started. */
async function run(command, reader, shown) {
  const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const path = (index) => resolve(reader.cwd, words[index] ?? ".");
  if (command.startsWith("npx gradebox ")) return runGradebox(words.slice(2), reader, shown);
  if (command.startsWith("npm run ")) {
    const script = JSON.parse(readProjectFile("package.json")).scripts[words[2]];
    return run(script.replace("node dist/cli.js", "npx gradebox"), reader, shown);
  }
  if (words[0] === "cat") return readFileSync(path(1), "utf8");
  if (words[0] === "cd") reader.cwd = path(1);
  else if (command.startsWith("cp -r ")) cpSync(path(2), path(3), { recursive: true });
  else if (/^npm install --prefix \S*project$/.test(command)) linkAllPackages(path(3));
  else if (/^npm install( --prefix \S+)?$/.test(command)) linkDependencies(path(3));
  // These two are what started this test.
  else if (!["npm ci", "npm test"].includes(command)) throw new Error(`Cannot run: ${command}`);
  return "";
}

/**
 * `before(command)` does what the page asks of its reader in words, such as filling in a sheet.
 * `quicker` maps a slow command to one that prints the same.
 */
export async function followPage(page, cwd, { cli = cliPath, before, quicker = {} } = {}) {
  const reader = { cwd, cli };
  const steps = stepsOf(page);
  expect(steps).not.toEqual([]);
  for (const { files, command, shown } of steps) {
    if (files) {
      writeFiles(reader.cwd, files);
      continue;
    }
    before?.(command);
    const printed = await run(quicker[command] ?? command, reader, shown);
    if (shown && !patternOf(shown).test(printed)) expect(printed, command).toBe(shown);
  }
}
