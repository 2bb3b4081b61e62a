// What an instructor is told of the tests that became no checks.
import { firstFew } from "../../base/text/first-few.js";
import { shorten } from "../../base/text/shorten.js";
import { cpuLimitFor } from "./headroom.js";
import type { SuiteSurvey } from "./material.js";
import { describeTest, fullName } from "./names.js";

const MOST_LISTED = 20;
const MOST_NAMED = 3;

/** A line for each of the first few tests that the solution fails. */
export function listFailed(failed: SuiteSurvey["failed"]): string {
  const lines = failed.slice(0, MOST_LISTED).map((test) => {
    const reason = shorten(test.failure.reason.replace(/\s+/g, " "), 200);
    return `\n  ${fullName(test)}\n    ${reason}`;
  });
  return (
    lines.join("") +
    (failed.length > MOST_LISTED ? `\n  and ${failed.length - MOST_LISTED} more` : "")
  );
}

export function remarksOn(
  { focused, skipped, slowest, unfitting }: SuiteSurvey,
  runSkipped: boolean | undefined,
): { text: string; isFault: boolean }[] {
  const notes = [
    ...focused.map(
      (test) => `${describeTest(test)} is marked .only, which is ignored: every test runs.`,
    ),
    ...unfitting.map(
      (name) =>
        `"leaveOut" names "${name}", which is no file, group or test of that suite. Correct or remove it.`,
    ),
  ];
  if (runSkipped !== false && skipped.length > 0) {
    const cure = runSkipped
      ? 'If that is meant, list the names in "leaveOut".'
      : "Give the suite runSkipped: true to run skipped tests, or runSkipped: false to leave them so.";
    notes.push(
      `Skipped tests earn nothing, and there ${skipped.length === 1 ? "is" : "are"} ${skipped.length}: ${firstFew(skipped.map(describeTest), MOST_NAMED)}. ${cure}`,
    );
  }
  if (slowest && slowest.cpuSeconds > slowest.limitSeconds / 2) {
    notes.push(
      `${describeTest(slowest)} takes the solution over half of its time, so a slower right one would fail it. ` +
        `Give the test a longer timeout, or the assignment limits: { cpuSeconds: ${cpuLimitFor(slowest.cpuSeconds)} }.`,
    );
  }
  return notes.map((text) => ({ text, isFault: false }));
}
