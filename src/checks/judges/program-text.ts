// How a program's run, and a difference in its output, read in a failure.
import { diffArrays } from "diff";
import { WRONG_ANSWER, type Failure } from "../../base/failure.js";
import { commandLine } from "../../base/text/command-line.js";
import { plural } from "../../base/text/plural.js";
import { shorten } from "../../base/text/shorten.js";
import type { ProgramInput } from "../../sandbox/host/run-program.js";

const MOST_INPUT_LINES = 20;
const MOST_DIFF_LINES = 40;
const CONTEXT_LINES = 2;
const LINE_WIDTH = 160;
/** Past this many changed lines, matching the rest up would take long and explain nothing. */
const MOST_EDITS = 200;

function cut(line: string, from = 0): string {
  return (from > 0 ? "…" : "") + shorten(line.slice(from), LINE_WIDTH);
}

function atMost(lines: string[], most: number): string[] {
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most), `  … ${plural(lines.length - most, "more line")}`];
}

function quoteInput(heading: string, text: string): string[] {
  if (text === "") return [`${heading} empty`];
  const lines = text.replace(/\n$/, "").split("\n");
  const quoted = lines.map((line) => `  | ${cut(line.replaceAll("\r", "\\r"))}`);
  const ending = text.endsWith("\n") ? "" : " (with no line break at its end)";
  return [heading.replace(/:$/, `${ending}:`), ...atMost(quoted, MOST_INPUT_LINES)];
}

export function describeRun(
  file: string,
  { args = [], stdin, files = {} }: ProgramInput,
): string[] {
  return [
    commandLine(["node", file, ...args]),
    ...(stdin === undefined ? [] : quoteInput("Standard input:", stdin)),
    ...Object.entries(files).flatMap(([path, text]) => quoteInput(`The file ${path}:`, text)),
  ];
}

function linesOf(text: string): string[] {
  const trimmed = text.trimEnd();
  return trimmed === "" ? [] : trimmed.split("\n").map((line) => line.trimEnd());
}

function firstDifference<Item>(one: ArrayLike<Item>, other: ArrayLike<Item>): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at;
}

/** Tabs, other spaces and control characters are spelt out, as they look alike or like nothing. */
function visible(line: string): string {
  return line.replace(/[^\S ]|[\p{Cc}\p{Cf}]/gu, (character) =>
    character === "\t" ? "\\t" : `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );
}

/** From a little before line `at`, where the two part. Long lines are shown around `column`. */
function diffFrom(expected: string[], actual: string[], at: number, column: number): string {
  const [ours, theirs] = [expected.slice(at), actual.slice(at)];
  const half = MOST_DIFF_LINES / 2;
  const changes = diffArrays(ours, theirs, { maxEditLength: MOST_EDITS }) ?? [
    { value: ours, removed: true, added: false },
    { value: theirs, removed: false, added: true },
  ];
  const from = column < LINE_WIDTH - 20 ? 0 : column - 20;
  const mark = (sign: string, lines: string[]): string[] =>
    lines.map((line) => `${sign} ${visible(cut(line, line.length > from ? from : 0))}`);
  const lines = changes.flatMap(({ value, added, removed }, index) => {
    if (added || removed) return atMost(mark(added ? "+" : "-", value), half - CONTEXT_LINES - 1);
    if (value.length <= 2 * CONTEXT_LINES + 1) return mark(" ", value);
    const next = index < changes.length - 1 ? value.slice(-CONTEXT_LINES) : [];
    return [...mark(" ", value.slice(0, CONTEXT_LINES)), "  …", ...mark(" ", next)];
  });
  const before = mark(" ", expected.slice(Math.max(at - CONTEXT_LINES, 0), at));
  return [
    ...(at > CONTEXT_LINES ? ["  …"] : []),
    ...before,
    ...atMost(lines, MOST_DIFF_LINES),
  ].join("\n");
}

function kindOfDifference(expected: string | undefined, actual: string | undefined): string {
  if (actual === undefined) return "it ends too soon";
  if (expected === undefined) return "it should have ended";
  if (expected.toLowerCase() === actual.toLowerCase()) return "capital and small letters differ";
  return expected.replace(/\s/g, "") === actual.replace(/\s/g, "") ? "the spacing differs" : "";
}

/** `what` begins the reason, as in "The output". */
export function compareText(
  what: string,
  expected: string | RegExp | undefined,
  actual: string,
): Failure | undefined {
  if (expected === undefined) return undefined;
  const theirs = linesOf(actual);
  if (typeof expected !== "string") {
    if (theirs.join("\n").search(expected) >= 0) return undefined;
    const lines = atMost(theirs, MOST_INPUT_LINES).map((line) => cut(line));
    return {
      reason: `${what} is wrong.`,
      cause: WRONG_ANSWER,
      expected: `text that matches ${expected}`,
      actual: theirs.length === 0 ? "nothing" : lines.join("\n"),
    };
  }
  const ours = linesOf(expected);
  const at = firstDifference(ours, theirs);
  if (at === ours.length && at === theirs.length) return undefined;
  const kind = theirs.length === 0 ? "it is empty" : kindOfDifference(ours[at], theirs[at]);
  return {
    reason: `${what} is wrong at line ${at + 1}${kind && `: ${kind}`}.`,
    cause: WRONG_ANSWER,
    diff: diffFrom(ours, theirs, at, firstDifference(ours[at] ?? "", theirs[at] ?? "")),
  };
}
