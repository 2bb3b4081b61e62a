// Changes to a student's text, so that it can neither steer a tool nor be run by one.

const TYPE_SWITCHES = /@ts-(ignore|nocheck|expect-error)|no-default-lib/gi;
/** vue-tsc takes orders such as `@vue-ignore`, and even its options, from a component's comments. */
const VUE_SWITCHES = /<!--\s*@|^[^\S\n\r\u2028\u2029]*@(?=\w+\s+(true|false|null|[-[{"\d]))/gm;
/** ESLint is told to ignore its own comments, but plugins read these for themselves. */
const LINT_SWITCHES = /prettier-ignore|<!--\s*eslint-disable/g;

const NEXT_LINE_SWITCH = /eslint-disable-next-line|@ts-(ignore|expect-error)/;

/** Node runs JavaScript as it is, and some plugins compile a config that is in TypeScript. */
const RUNNABLE = /\.[cm]?js$|config\.[cm]?ts$/i;

/** Each switch keeps its length, so that every finding keeps its column. */
function misspelt(text: string, switches: RegExp): string {
  return text.replace(switches, (found) => `${found.slice(0, -1)}_`);
}

export function withoutTypeSwitches(path: string, text: string): string {
  return misspelt(path.endsWith(".vue") ? misspelt(text, VUE_SWITCHES) : text, TYPE_SWITCHES);
}

export function withoutLintSwitches(text: string): string {
  return misspelt(text, LINT_SWITCHES);
}

/** Whether a line is the starter's, and still lies under the switch that the instructor gave it. */
export function isExcused(line: number, text: string, starters: string): boolean {
  if (!NEXT_LINE_SWITCH.test(starters)) return false;
  // The tools count lines at each of these.
  const linesOf = (each: string): string[] =>
    each.split(/\r\n|[\n\r\u2028\u2029]/).map((one) => one.trim());
  const { [line - 2]: above = "", [line - 1]: own } = linesOf(text);
  const isGiven = (one: string, at: number, all: string[]): boolean =>
    one === above && all[at + 1] === own;
  return NEXT_LINE_SWITCH.test(above) && linesOf(starters).some(isGiven);
}

/**
 * The copy that ESLint's plugins find on disk. They can read its exports, but one that takes it for
 * its own settings is stopped by the first statement.
 */
export function unrunnable(path: string, text: string): string {
  if (!RUNNABLE.test(path)) return text;
  const refusal = `ESLint tried to run ${path}, which is a student's file. If it holds your settings, list it in "provided".`;
  // A script could declare its own `Error`, so this throws a plain object. Without the `if`,
  // TypeScript would take the rest of the file for dead code.
  return `if (1) throw ${JSON.stringify({ message: refusal })}; ${text.replace(/^#!/, "//")}`;
}
