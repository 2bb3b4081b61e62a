// Which of a project's files are the instructor's. Every other file is the student's.
import { isScriptFile } from "../../base/file-kinds.js";
import { belongsToTests, hasTestName, isSettingsFile } from "../../intake/test-files.js";
import type { ProjectFiles } from "../assignment/project-files.js";

/** Students write files of these kinds, even where a test reads one by name. */
const WRITTEN_BY_HAND = /\.(html?|s?css|less|vue|svelte|ejs|hbs|pug|sql|md)$/i;

/** Whether a file that the tests name is theirs, and not a piece of the student's work. */
export function isFixture(path: string, project: ProjectFiles, starter: ProjectFiles): boolean {
  if (belongsToTests(path)) return true;
  const isChanged = starter.places.has(path) && starter.text(path) !== project.text(path);
  return !isChanged && !WRITTEN_BY_HAND.test(path) && !isSettingsFile(path);
}

/** Whether code calls one of these functions, without having a function of its own by that name. */
function callsRunner(text: string, names: string): boolean {
  const code = text.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "");
  const calls = new RegExp(
    `(?:^|[;{(]|=>|await|return)\\s*(${names})(?:\\.\\w+)*\\((?![^()]*\\)\\s*[{:])`,
    "gm",
  );
  return [...code.matchAll(calls)].some(
    ([, name]) =>
      !new RegExp(`\\b(function|const|let|var) ${name}\\b(?! = require)|[(,] ?${name}[,:)]`).test(
        code,
      ),
  );
}

export function declaresTests(path: string, project: ProjectFiles): boolean {
  return isScriptFile(path) && callsRunner(project.text(path), "describe|it|test");
}

/** Whether a runner might take the file for a test file. */
export function isTestScript(path: string, project: ProjectFiles): boolean {
  return (isScriptFile(path) && hasTestName(path)) || declaresTests(path, project);
}

/** Whether the file is the instructor's by its name, its place or what it calls. */
export function isInstructors(path: string, project: ProjectFiles): boolean {
  return (
    isSettingsFile(path) ||
    belongsToTests(path) ||
    (isScriptFile(path) && callsRunner(project.text(path), "describe|it|test|expect"))
  );
}
