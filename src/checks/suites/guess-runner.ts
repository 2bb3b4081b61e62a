import type { Runner } from "./types.js";

/** The runner that test files were written for, going by the globals that they use. */
export function guessRunner(texts: string[]): Runner {
  const uses = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  if (uses(/["']vitest["']|\bvi\.\w+\(|^\/\/ Vitest Snapshot/m)) return "vitest";
  if (uses(/\bjest\b|\b(before|after)All\(/)) return "jest";
  const isMocha = uses(/["']chai["']|^\s*(before|after|context|specify)\(|this\.(timeout|skip)\(/m);
  return isMocha ? "mocha" : "jest";
}

const PROGRAMS: [Runner, RegExp][] = [
  ["vitest", /(^|[\s/])vitest(\.mjs)?(\s|$)/],
  ["jest", /(^|[\s/])(jest(\.js)?|(react-scripts|react-app-rewired|craco) test)(\s|$)/],
  ["mocha", /(^|[\s/])(_|ts-)?mocha(\.js)?(\s|$)/],
  ["node:test", /(^|\s)(node|tsx)\s(.*\s)?--test(\s|$)/],
];

/** The runner that the last step of a shell command starts. */
export function runnerIn(command: string): Runner | undefined {
  const last = command.split("&&").at(-1)!;
  const places = PROGRAMS.map(([runner, pattern]) => ({ runner, at: last.search(pattern) }));
  return places.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.runner;
}
