// What an instructor is told of the tests that became no checks.
import type { Failure } from "../../base/failure.js";
import { plural } from "../../base/text/plural.js";
import type { Limits } from "../../sandbox/host/limits.js";
import { cpuLimitFor } from "./headroom.js";
import type { SuiteSurvey } from "./material.js";
import { describeTest, fullName } from "./names.js";

/** What the sandbox lacks, such as "document" or a package, if that is why a test failed. */
export function missingIn({ cause }: Failure): string | undefined {
  if (cause?.kind === "unsupported") return cause.feature;
  const isPackage = cause?.kind === "unresolved-import" && !cause.specifier.startsWith(".");
  return isPackage ? cause.specifier : undefined;
}

export function whyLeftOut({ failure, titles }: SuiteSurvey["failed"][number]): string {
  const missing = missingIn(failure);
  if (missing && /^(document|window|localStorage|HTML\w+)$/.test(missing))
    return `it needs a DOM, for ${missing}`;
  if (missing) return `it needs ${missing}, which the sandbox lacks`;
  const what = titles.length === 0 ? "it does not load with the solution" : "the solution fails it";
  return `${what}: ${failure.reason.replace(/\s+/g, " ").replace(/\.$/, "").slice(0, 300)}`;
}

/** `counted` is the number of tests that became checks. */
export function remarksOn(
  { failed, focused, skipped, slowest }: SuiteSurvey,
  counted: number,
  runSkipped: boolean | undefined,
  limits: Limits,
): { text: string; isFault: boolean }[] {
  const faults = failed.map(
    (test) =>
      `${describeTest(test)} is left out, as ${whyLeftOut(test)}. ` +
      `${test.failure.cause?.kind === "overran" ? `Raise the assignment's "limits"` : "Mend it"}, or list ${JSON.stringify(fullName(test))} in the suite's "leaveOut".`,
  );
  const notes = focused.map(
    (test) => `${describeTest(test)} is marked .only, which is ignored: every test runs.`,
  );
  if (runSkipped === undefined && skipped.length > counted) {
    notes.push(
      `${skipped.length} of ${plural(skipped.length + counted, "test")} are skipped, and earn nothing. ` +
        "Give the suite runSkipped: true to run them, or runSkipped: false to leave them so.",
    );
  }
  if (slowest && slowest.cpuSeconds > limits.cpuSeconds / 2) {
    notes.push(
      `${describeTest(slowest)} takes the solution over half of its time, so a slower right one would fail it. ` +
        `Give the assignment limits: { cpuSeconds: ${cpuLimitFor(slowest.cpuSeconds)} }.`,
    );
  }
  return [
    ...faults.map((text) => ({ text, isFault: true })),
    ...notes.map((text) => ({ text, isFault: false })),
  ];
}
