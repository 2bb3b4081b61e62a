import colors from "picocolors";
import { indent } from "../sandbox/failure-text.js";
import { printable } from "../text/printable.js";
import type { Survivor } from "../verify/mutation.js";
import type { Finding, Verification } from "../verify/verify.js";

function formatFinding({ claim, problems }: Finding): string {
  const mark = problems.length === 0 ? colors.green("✓") : colors.red("✗");
  return [
    `${mark} ${claim}`,
    ...problems.map((problem) => indent(printable(problem), "    ")),
  ].join("\n");
}

function formatSurvivor({ file, line, change, diff, why }: Survivor): string {
  const heading = `${why === undefined ? "Survivor" : "Right too"}: ${file}:${line}  change: ${change}`;
  const painted = printable(diff).replace(/^-.*/gm, colors.red).replace(/^\+.*/gm, colors.green);
  return `${printable(heading)}\n${why === undefined ? "" : `    ${printable(why)}\n`}${indent(painted, "    ")}\n`;
}

export function verificationText({ passed, findings, mutants, seed }: Verification): string {
  // Those that need a decision come last, where the eye lands.
  const survivors = (mutants?.survivors ?? []).toSorted((a, b) => Number(!a.why) - Number(!b.why));
  const verdict = passed
    ? "The grader is ready."
    : `The grader is not ready. Repeat this run with --seed ${seed}.`;
  return [
    ...survivors.map(formatSurvivor),
    ...findings.map(formatFinding),
    colors.bold(verdict),
  ].join("\n");
}
