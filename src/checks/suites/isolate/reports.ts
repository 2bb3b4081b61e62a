// Whatever the harness says is untrusted, as it shares a context with the student's code.
import {
  PROBLEM_KINDS,
  type Declared,
  type Problem,
  type HarnessReport,
  type HarnessStep,
} from "../../../sandbox/guest/harness/protocol.js";

const MOST_TITLE = 1_000;

type Fields = Record<string, unknown>;

const text = (value: unknown): string => (typeof value === "string" ? value : "");
const optionalText = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;
const list = (value: unknown): Fields[] =>
  Array.isArray(value) ? value.map((each) => Object(each) as Fields) : [];

function readDeclared({ titles, stack }: Fields): Declared {
  const all: unknown[] = Array.isArray(titles) ? titles : [];
  return { titles: all.map((title) => text(title).slice(0, MOST_TITLE)), stack: text(stack) };
}

function readProblem(fields: Fields): Problem {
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

function readStep(fields: Fields): HarnessStep {
  const { titles, stack } = readDeclared(fields);
  if (fields.kind === "before") return { kind: "before", titles, end: Number(fields.end) };
  if (fields.kind === "after") return { kind: "after", titles };
  return { kind: "test", titles, stack, isSkipped: fields.isSkipped === true };
}

function readEnding({ problem, isSkipped }: Fields): HarnessReport {
  return {
    problem: problem ? readProblem(Object(problem) as Fields) : undefined,
    isSkipped: isSkipped === true,
  };
}

/** Throws a SyntaxError on anything but JSON. */
export function readReport(answer: unknown): HarnessReport {
  const fields = Object(JSON.parse(text(answer))) as Fields;
  return {
    ...readEnding(fields),
    subtests: list(fields.subtests).map((each) => ({ ...readDeclared(each), ...readEnding(each) })),
    steps: list(fields.steps).map(readStep),
    focused: list(fields.focused).map(readDeclared),
  };
}
