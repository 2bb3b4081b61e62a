import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";

export function filesIn(path) {
  const folder = join(projectRoot, path);
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

export const SOLUTION = filesIn("graders/2048/solution");

/** A folder with the solution, and these files in place of its own. */
export function solutionWith(files) {
  return scratchFolder({ ...SOLUTION, ...files });
}

export function withMistake(path) {
  return solutionWith(filesIn(`graders/2048/wrong/${path}`));
}

/** The solution, with `code` run first whenever the move is UP. */
export function goingUp(code) {
  const start = "let moved = false;";
  return solutionWith({
    "Game2048.ts": SOLUTION["Game2048.ts"].replace(
      start,
      `if (direction === "UP") { ${code} }\n${start}`,
    ),
  });
}
