import colors from "picocolors";
import { locateAssignment } from "../../assignment/locate.js";
import { indent } from "../../sandbox/failure-text.js";
import { casualSeed } from "../../run/check.js";
import { printable } from "../../text/printable.js";
import type { Survivor } from "../../verify/mutation.js";
import { verifyAssignment, type Finding } from "../../verify/verify.js";
import { printJson, progressReporter } from "../output.js";

export interface VerifyFlags {
  seeds: number;
  mutants: boolean;
  seed?: number;
  jobs?: number;
  json?: boolean;
}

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

export async function verify(reference: string, flags: VerifyFlags): Promise<void> {
  const options = { ...flags, seed: flags.seed ?? casualSeed(), progress: progressReporter };
  const verification = await verifyAssignment(locateAssignment(reference), options);
  const { passed, findings, mutants, seed } = verification;
  process.exitCode = passed ? 0 : 1;
  if (flags.json) return printJson(verification);
  // Those that need a decision come last, where the eye lands.
  const survivors = (mutants?.survivors ?? []).toSorted((a, b) => Number(!a.why) - Number(!b.why));
  const verdict = passed
    ? "The grader is ready."
    : `The grader is not ready. Repeat this run with --seed ${seed}.`;
  console.log(
    [...survivors.map(formatSurvivor), ...findings.map(formatFinding), colors.bold(verdict)].join(
      "\n",
    ),
  );
}
