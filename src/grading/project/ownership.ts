// Which of a project's files are the instructor's. Every other file is the student's.
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutComments } from "../../base/text/comments.js";
import { belongsToTests, hasTestName, isSettingsFile } from "../../intake/test-files.js";
import type { ProjectFiles } from "../assignment/project-files.js";

/** Students write files of these kinds, even where a test reads one by name. */
const WRITTEN_BY_HAND = /\.(html?|s?css|less|vue|svelte|ejs|hbs|pug|sql|md)$/i;
const SPEC_FOLDER = /(^|\/)specs?\//i;

const START = String.raw`(?:^|[;{(]|=>|await |return )[ \t]*`;
const FUNCTION = String.raw`(?:async\b|function\b|\([^()]*\)\s*=>|\w+\s*=>)`;
const DECLARES_TEST = new RegExp(
  String.raw`${START}(describe|it|test)(?:\.\w+)*(?:\.each\b|\((?![^()]*\)\s*[{:])\s*(?:["'\`]|[^()]*,))`,
  "gm",
);
const DECLARES_HOOK = new RegExp(
  String.raw`${START}((?:before|after)(?:Each|All))\(\s*${FUNCTION}`,
  "gm",
);
/** A parser may have an `expect` too, but no matcher follows a call of that. */
const EXPECTS =
  /(?<![\w.])(expect)(?:\.extend\(|(?:\.\w+)?\([^;]{0,500}?\)\s*\.(?:not\b|resolves|rejects|to(?!String|Upper|Lower|Fixed|JSON)))/g;

/** Whether the starter has the same code as the solution. Comments and indentation may differ. */
export function isFinishedIn(starter: ProjectFiles, path: string, solution: ProjectFiles): boolean {
  if (!starter.places.has(path) || !solution.places.has(path)) return false;
  const [given, wanted] = [starter, solution].map((files) =>
    (isScriptFile(path) ? withoutComments(files.text(path)) : files.text(path))
      .replace(/\s*\n\s*/g, "\n")
      .trim(),
  );
  return given === wanted;
}

/** Whether the starter has the file in a form that students are to change. */
export function isStubIn(starter: ProjectFiles, path: string, solution: ProjectFiles): boolean {
  return starter.places.has(path) && !isFinishedIn(starter, path, solution);
}

/** Whether a file that the tests name is theirs, and not a piece of the student's work. */
export function isFixture(path: string, project: ProjectFiles, starter: ProjectFiles): boolean {
  if (belongsToTests(path)) return true;
  return !WRITTEN_BY_HAND.test(path) && !isSettingsFile(path) && !isStubIn(starter, path, project);
}

/** Whether a script makes one of these calls, to a function that is not its own. */
function callsRunner(path: string, project: ProjectFiles, ...calls: RegExp[]): boolean {
  if (!isScriptFile(path)) return false;
  const code = withoutComments(project.text(path));
  const isOwn = (name: string): boolean => {
    const defined = String.raw`\bfunction ${name}\b|\b${name} = ${FUNCTION}`;
    const asParameter = String.raw`[(,] ?${name}\b(?:[,:][^()]*)?\)\s*(?:=>|[{:])`;
    return new RegExp(name === "expect" ? defined : `${defined}|${asParameter}`).test(code);
  };
  return calls.some((call) => [...code.matchAll(call)].some(([, name]) => !isOwn(name!)));
}

/** Whether a runner might take the file for a test file. */
export function isTestScript(path: string, project: ProjectFiles): boolean {
  return (isScriptFile(path) && hasTestName(path)) || callsRunner(path, project, DECLARES_TEST);
}

/** Whether the file is the instructor's by its name, its place or what it calls. */
export function isInstructors(path: string, project: ProjectFiles): boolean {
  return (
    isSettingsFile(path) ||
    belongsToTests(path) ||
    (isScriptFile(path) && SPEC_FOLDER.test(path)) ||
    callsRunner(path, project, DECLARES_TEST, DECLARES_HOOK, EXPECTS)
  );
}
