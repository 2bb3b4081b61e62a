import type { Drawing, Failure, Finding } from "./failure.js";

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

export const DIFF_LEGEND = "- expected, + actual";
const MOST_FINDINGS_SHOWN = 20;

export function findingsText(findings: Finding[]): string {
  const shown = findings.slice(0, MOST_FINDINGS_SHOWN).map((finding) => {
    const { file, line, column, rule, message, source, severity } = finding;
    const kind = severity === "warning" ? `${rule}, a warning` : rule;
    return `${file}:${line}:${column}  ${message} (${kind})${source && `\n  | ${source}`}`;
  });
  return indent([...shown, ...(findings.length > shown.length ? ["…"] : [])].join("\n"));
}

export function typeErrorsText(errors: Finding[]): string {
  const lines = errors.map(
    ({ file, line, message, source }) => `${file}:${line}  ${message}\n  | ${source}`,
  );
  return `Type errors, which this check does not mark:\n${indent(lines.join("\n"))}`;
}

export function testPlace({ name, file, line }: NonNullable<Failure["test"]>): string {
  return `${name && `the test "${name}", `}${file}:${line}`;
}

export function drawingText(drawing: Drawing): string {
  if (typeof drawing === "string") return drawing;
  const boards = drawing.map((board) => board.split("\n"));
  const widths = boards.map((lines) => Math.max(...lines.map(({ length }) => length)));
  return Array.from({ length: Math.max(...boards.map(({ length }) => length)) }, (_, row) =>
    boards
      .map((lines, at) => (lines[row] ?? "").padEnd(widths[at]!))
      .join("  |  ")
      .trimEnd(),
  ).join("\n");
}

/** A failure as plain text. Its pieces may hold anything, so a terminal needs `printable` too. */
export function failureText(failure: Failure): string {
  const { reason, calls, expected, actual, drawing, location, hint, printed, repeat } = failure;
  const { called } = failure;
  return [
    reason,
    failure.test && `In ${testPlace(failure.test)}:  ${failure.test.source}`,
    location && `At ${location.file}:${location.line}${location.source && `:  ${location.source}`}`,
    calls && indent(calls.join("\n")),
    expected !== undefined && `Expected: ${expected}`,
    actual !== undefined && `Actual:   ${actual}`,
    failure.diff && `Difference (${DIFF_LEGEND}):\n${indent(failure.diff)}`,
    failure.findings && findingsText(failure.findings),
    drawing && indent(drawingText(drawing)),
    called && `The test called ${called.file}:${called.line}:  ${called.source.split("\n")[0]}`,
    hint && `Hint: ${hint.replaceAll("\n", "\n      ")}`,
    failure.typeErrors && typeErrorsText(failure.typeErrors),
    printed && `Your code printed:\n${indent(foldedOutput(printed).trimEnd(), "  | ")}`,
    repeat && `Repeat it in your kit with: ${repeat}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** A loop that prints one line for ever would push the failure itself off the screen. */
export function foldedOutput(printed: string): string {
  return printed.replace(
    /^(.*\n)\1{5,}/gm,
    (run, line: string) => `${line}(and ${run.length / line.length - 1} more lines like it)\n`,
  );
}
