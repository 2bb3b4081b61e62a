// Whatever the harness says is untrusted, as it shares a context with the student's code.
import type { HarnessReport, HarnessStep } from "../../../sandbox/guest/harness/protocol.js";
import { list, readDeclared, readProblem, text, type Fields } from "../untrusted.js";

function readStep(fields: Fields): HarnessStep {
  const { titles, stack } = readDeclared(fields);
  const file = text(fields.file) || undefined;
  if (fields.kind === "before") return { kind: "before", file, titles, end: Number(fields.end) };
  if (fields.kind === "after") return { kind: "after", file, titles };
  return {
    kind: "test",
    file,
    titles,
    stack,
    isSkipped: fields.isSkipped === true,
    timeoutMs: Number(fields.timeoutMs),
  };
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
