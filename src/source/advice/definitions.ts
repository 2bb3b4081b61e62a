// The functions in a student's files, found in the text, as tests also call TypeScript and JSX.
import type { Location } from "../../base/failure.js";
import { bareCode } from "./source-text.js";
import { LONGEST_FILE } from "./workspace.js";

export const LONGEST_LINE = 300;
/** Each may take a pass over the rest of its file. */
const MOST_IN_A_FILE = 300;

export interface Definition extends Location {
  /** A route's name is as in "GET /notes/:id". */
  name: string;
  kind: "function" | "method" | "getter" | "class" | "route";
  /** The nearest class that begins above it. */
  owner?: string;
}

const ARROW = String.raw`(?:async\b\s*)?(?:function\b|(?:<[^(=]*>)?\(.*\)\s*(?::[^=)]*)?=>|[\w$]+\s*=>|\([^)]*$)`;
const MODIFIERS = String.raw`^\s*(?:(?:public|private|protected|static|override|async)\s+)*`;
const HEADINGS: [Definition["kind"], RegExp][] = [
  ["class", /\bclass\s+([\w$]+)/],
  ["function", new RegExp(String.raw`(?<![\w$])([\w$]+)\s*(?::[^=]+)?=\s*${ARROW}`)],
  ["function", /\bfunction\b[\s*]*([\w$]+)/],
  ["method", new RegExp(String.raw`^\s*([\w$]+):\s*${ARROW}(?!.*;\s*$)`)],
  ["getter", new RegExp(String.raw`${MODIFIERS}get\s+([\w$]+)\s*\(.*\{`)],
  [
    "method",
    new RegExp(
      String.raw`${MODIFIERS}\*?(?!(?:if|for|while|switch|catch|function|return)\b)([\w$]+)\s*(?:<[^(]*>)?\((?:(?:[^()]|\([^()]*\))*\)\s*(?::[^;]*)?\{|\s*$)`,
    ),
  ],
];
export const REQUEST = /\.(get|post|put|patch|delete)\(\s*["'`](\/[^"'`?]*)/;

/** The index of the line on which the statement that begins at `first` ends. `lines` are bare code. */
export function endOfStatement(lines: string[], first: number): number {
  let depth = 0;
  for (let at = first; at < lines.length; at++) {
    depth += lines[at]!.split(/[([{]/).length - lines[at]!.split(/[)\]}]/).length;
    const goesOn = lines[at]!.trimEnd().endsWith("=>") || /^\s*[.{]/.test(lines[at + 1] ?? "");
    if (depth <= 0 && !goesOn) return at;
  }
  return lines.length - 1;
}

/** What a file defines. Each `source` is the whole text of the definition. */
export function definitionsIn(file: string, text: string): Definition[] {
  if (text.length > LONGEST_FILE) return [];
  const lines = text.split(/\r?\n/);
  const bare = bareCode(lines.join("\n")).split("\n");
  let owner: string | undefined;
  let count = 0;
  return bare.flatMap((code, index) => {
    const heading = code.length <= LONGEST_LINE && headingOf(code, lines[index]!);
    if (!heading || ++count > MOST_IN_A_FILE) return [];
    if (heading.kind === "class") owner = heading.name;
    const last = endOfStatement(bare, index);
    // A call or a bracketed value that takes several lines begins as a function does.
    const whole = bare.slice(index, last + 1).join("\n");
    if (heading.kind !== "route" && !/=>|\}[;,\s]*$/.test(whole)) return [];
    const source = lines.slice(index, last + 1).join("\n");
    return { ...heading, owner, file, line: index + 1, source };
  });
}

function headingOf(code: string, line: string): Pick<Definition, "name" | "kind"> | undefined {
  const [, verb, path] = REQUEST.exec(line) ?? [];
  if (verb && /^\s*[\w$]+\.\w+\(\s*" *,/.test(code))
    return { kind: "route", name: `${verb.toUpperCase()} ${path}` };
  for (const [kind, pattern] of HEADINGS) {
    const name = pattern.exec(code)?.[1];
    if (name) return { kind, name };
  }
  return undefined;
}
