import type { Runner } from "./types.js";

/** The runner that test files were written for, going by the globals that they use. */
export function guessRunner(texts: string[]): Runner {
  const uses = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  if (uses(/["']vitest["']|\bvi\.\w+\(|^\/\/ Vitest Snapshot/m)) return "vitest";
  if (uses(/\bjest\b|\b(before|after)All\(/)) return "jest";
  const isMocha = uses(/["']chai["']|^\s*(before|after|context|specify)\(|this\.(timeout|skip)\(/m);
  return isMocha ? "mocha" : "jest";
}
