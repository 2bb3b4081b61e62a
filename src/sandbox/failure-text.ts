import type { Failure } from "./failure.js";

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

/** A failure as plain text. Its pieces may hold anything, so a terminal needs `printable` too. */
export function failureText(failure: Failure): string {
  const { reason, calls, expected, actual, drawing, location, hint, printed, repeat } = failure;
  return [
    reason,
    location && `At ${location.file}:${location.line}:  ${location.source}`,
    calls && indent(calls.join("\n")),
    expected !== undefined && `Expected: ${expected}`,
    actual !== undefined && `Actual:   ${actual}`,
    drawing && indent(drawing),
    hint && `Hint: ${hint}`,
    printed && `Your code printed:\n${indent(printed.trimEnd(), "  | ")}`,
    repeat && `Repeat it with: ${repeat}`,
  ]
    .filter(Boolean)
    .join("\n");
}
