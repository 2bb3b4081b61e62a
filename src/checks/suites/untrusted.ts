// Reads the parts of a report that was made beside a student's code, and so may hold anything.
import {
  PROBLEM_KINDS,
  type Declared,
  type Problem,
} from "../../sandbox/guest/harness/protocol.js";

const MOST_TITLE = 1_000;

export type Fields = Record<string, unknown>;

export const text = (value: unknown): string => (typeof value === "string" ? value : "");
const optionalText = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;
export const list = (value: unknown): Fields[] =>
  Array.isArray(value) ? value.map((each) => Object(each) as Fields) : [];

export function readDeclared({ titles, stack }: Fields): Declared {
  const all: unknown[] = Array.isArray(titles) ? titles : [];
  return { titles: all.map((title) => text(title).slice(0, MOST_TITLE)), stack: text(stack) };
}

export function readProblem(fields: Fields): Problem {
  return {
    kind: PROBLEM_KINDS.find((kind) => kind === fields.kind) ?? "threw",
    name: text(fields.name),
    message: text(fields.message),
    stack: text(fields.stack),
    causeStack: text(fields.causeStack),
    expected: optionalText(fields.expected),
    actual: optionalText(fields.actual),
    refused: optionalText(fields.refused),
  };
}
