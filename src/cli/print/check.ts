import colors from "picocolors";
import { loadFaultOf, type Failure } from "../../base/failure.js";
import { failureText, indent } from "../../base/failure-text.js";
import { groupBy } from "../../base/group-by.js";
import type { CheckResult, Graded } from "../../base/results.js";
import { plural } from "../../base/text/plural.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";
import { printable, printableLine } from "../../base/text/printable.js";
import { wrapLines } from "../../base/text/wrap.js";

const MOST_PARTS_NAMED = 10;

const MARKS = {
  passed: colors.green("✓"),
  failed: colors.red("✗"),
  skipped: colors.dim("-"),
  "grader-error": colors.magenta("!"),
};

function outOf(checks: CheckResult[]): string {
  const maximum = sumPoints(checks.map(({ maxPoints }) => maxPoints));
  return `${formatPoints(sumPoints(checks.map(({ points }) => points)), maximum)}/${formatPoints(maximum)}`;
}

/** Wraps text for a terminal. Piped text stays whole for searching, and `command` for copying. */
function fitted(text: string, command?: string): string {
  const { isTTY, columns } = process.stdout;
  if (!isTTY || !columns) return text;
  return text.replace(/.+/g, (line) =>
    command && line.endsWith(command) ? line : wrapLines(line, columns),
  );
}

function formatPart(part: string, checks: CheckResult[]): string {
  const lines = [`${colors.bold(printableLine(part))}  ${outOf(checks)}`];
  // A file that doesn't compile, or a stuck loop, fails many checks for one reason, and once is enough.
  const shown = new Set<string>();
  for (const { status, title, message, failure } of checks) {
    const loop =
      failure?.cause?.kind === "endless-loop" && JSON.stringify([failure.reason, failure.location]);
    const gist = loop || ((failure && loadFaultOf(failure)) ?? message);
    const isNew = (status === "passed" || !shown.has(gist)) && message !== "";
    const isBlock = status === "failed" || status === "grader-error";
    const aside = isBlock ? (isNew ? "" : "As above.") : isNew ? printableLine(message) : "";
    lines.push(`  ${MARKS[status]} ${printableLine(title)}${aside && `  ${colors.dim(aside)}`}`);
    if (isBlock && isNew)
      lines.push("", fitted(indent(printable(message), "      "), failure?.repeat), "");
    shown.add(gist);
  }
  return `${lines.join("\n").trimEnd()}\n\n`;
}

/** One student's results for a terminal, part by part. */
export function formatChecks(checks: CheckResult[]): string {
  const parts = [...groupBy(checks, ({ part }) => part)];
  return parts.map(([part, own]) => formatPart(part, own)).join("");
}

export function formatFirstFailure(
  { part, title }: Pick<CheckResult, "part" | "title">,
  failure: Failure,
): string {
  return [
    colors.bold("The first failure, while the other checks still run"),
    `  ${MARKS.failed} ${printableLine(`${part}: ${title}`)}\n`,
    `${fitted(indent(printable(failureText(failure)), "      "))}\n\n`,
  ].join("\n");
}

export function totalLine({ checks, status }: Graded): string {
  const passed = checks.filter((check) => check.status === "passed").length;
  const points =
    status === "grader-error"
      ? "The grader failed, so there is no score"
      : `${outOf(checks)} points`;
  return `${passed} of ${plural(checks.length, "check")} passed. ${points}.`;
}

/** Names each part with a check that did not pass. Undefined if there is none. */
export function failingParts(checks: CheckResult[]): string | undefined {
  const parts = new Set(checks.filter(({ status }) => status !== "passed").map(({ part }) => part));
  const named = [...parts].map(
    (part) => `${printableLine(part)} (${outOf(checks.filter((check) => check.part === part))})`,
  );
  const shown = named.slice(0, MOST_PARTS_NAMED);
  if (named.length > shown.length) shown.push(`and ${named.length - shown.length} more`);
  return named.length > 0 ? `Failing: ${shown.join(", ")}` : undefined;
}

export function formatSummary(graded: Graded, footnotes: string[]): string {
  const failing = failingParts(graded.checks);
  const total = colors.bold((failing ? colors.red : colors.green)(totalLine(graded)));
  const notes = graded.notes.map((note) => fitted(`Note: ${printableLine(note)}`));
  return `${[...notes, total, ...(failing ? [failing] : []), ...footnotes].join("\n")}\n`;
}
