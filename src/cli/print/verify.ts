import colors from "picocolors";
import { indent } from "../../base/failure-text.js";
import { firstFew } from "../../base/text/first-few.js";
import { printable } from "../../base/text/printable.js";
import type { FairnessWarning, WrongScore } from "../../publishing/verify/fairness.js";
import type { Survivor } from "../../publishing/verify/mutation.js";
import type { VerifiedClaim, Verification } from "../../publishing/verify/verify.js";

function formatFinding({ claim, problems }: VerifiedClaim): string {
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

function formatScores(scores: WrongScore[]): string[] {
  if (scores.length === 0) return [];
  const width = Math.max(...scores.map(({ name }) => name.length));
  const rows = scores.map(({ name, score, maxScore, failed, skipped }) => {
    const fails = failed.length > 0 ? `fails ${firstFew(failed, 2)}` : "";
    const waits = skipped.length > 0 ? `, ${skipped.length} skipped` : "";
    const points = `${score} / ${maxScore}`.padStart(11);
    return printable(`  ${name.padEnd(width)}${points}  ${fails}${waits}`.trimEnd());
  });
  return ["What each known-wrong solution scores in its part:", ...rows, ""];
}

function formatWarning({ message, solutions }: FairnessWarning): string {
  return `${colors.yellow("! Warning:")} ${printable(`${message}\n    Shown by ${firstFew(solutions, 1)}.`)}`;
}

export function verificationText(verification: Verification): string {
  const { passed, findings, wrongSolutions, warnings, mutants, seed } = verification;
  // Those that need a decision come last, where the eye lands.
  const survivors = (mutants?.survivors ?? []).toSorted((a, b) => Number(!a.why) - Number(!b.why));
  const verdict = passed
    ? "The grader is ready."
    : `The grader is not ready. Repeat this run with --seed ${seed}.`;
  return [
    ...formatScores(wrongSolutions),
    ...survivors.map(formatSurvivor),
    ...findings.map(formatFinding),
    ...warnings.map(formatWarning),
    colors.bold(verdict),
  ].join("\n");
}
