// Words a failed assertion, whichever engine ran the test.
import { stripVTControlCharacters } from "node:util";
import { diffLines } from "diff";
import type { Failure } from "../../base/failure.js";
import type { Problem } from "../../sandbox/guest/harness/protocol.js";

export const MOST_REASON = 1_200;
const MOST_LINES = 40;
/** The unchanged lines that a diff keeps around each change. */
const CONTEXT_LINES = 3;

export function firstLines(text: string): string {
  const lines = text.split("\n");
  const rest = lines.length - MOST_LINES;
  return rest > 1 ? [...lines.slice(0, MOST_LINES), `… ${rest} more lines`].join("\n") : text;
}

function diffOf(expected: string, actual: string): string | undefined {
  const changes = diffLines(`${expected}\n`, `${actual}\n`, { maxEditLength: 500 });
  const lines = changes?.flatMap(({ added, removed, value }) =>
    value
      .slice(0, -1)
      .split("\n")
      .map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`),
  );
  if (!lines || expected === actual) return undefined;
  const isNearChange = (at: number): boolean =>
    lines
      .slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1)
      .some((line) => line[0] !== " ");
  const kept = lines.flatMap((line, at) =>
    isNearChange(at) ? [line] : at === 0 || isNearChange(at - 1) ? ["  …"] : [],
  );
  return firstLines(kept.join("\n"));
}

export function explainAssertion({ message, expected, actual }: Problem): Failure {
  const whole = stripVTControlCharacters(message)
    .replace(/ \/\/ (Object\.is|deep) equality/, "")
    .trim();
  if (expected === undefined || actual === undefined)
    return { reason: firstLines(whole.replace(/\n{2,}/g, "\n").slice(0, MOST_REASON)) };
  const reason = whole.split("\n")[0]!.slice(0, MOST_REASON);
  const diff =
    expected.includes("\n") && actual.includes("\n") ? diffOf(expected, actual) : undefined;
  return diff
    ? { reason, diff }
    : { reason, expected: firstLines(expected), actual: firstLines(actual) };
}
