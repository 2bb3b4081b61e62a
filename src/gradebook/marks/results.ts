import type { CheckResult, StudentResult } from "../../base/results.js";
import { sumPoints } from "../../base/text/points.js";
import type { CheckOutline } from "../../grading/assignment/types.js";
import type { Student } from "../../intake/types.js";
import type { ResultRecord } from "../folder/records.js";

/** For each of `wanted`, its result in the first record that has it with the same worth. */
export function pickChecks(
  wanted: readonly CheckOutline[],
  records: readonly ResultRecord[],
): { check: CheckResult; record: ResultRecord }[] {
  const found = new Map(
    records
      .toReversed()
      .flatMap((record) => record.graded.checks.map((check) => [check.id, { check, record }])),
  );
  return wanted.flatMap(({ id, part, points }) => {
    const pick = found.get(id);
    return pick?.check.maxPoints === points && pick.check.part === part ? [pick] : [];
  });
}

/** One student's result on the checks in `wanted`, from records of the same files, newest first. */
export function combineRecords(
  { id, name }: Student,
  wanted: readonly CheckOutline[],
  records: readonly ResultRecord[],
): StudentResult {
  const checks = pickChecks(wanted, records).map(({ check }) => check);
  const { status, notes } = records[0]!.graded;
  const faulty = status === "grader-error" || checks.some((one) => one.status === "grader-error");
  return {
    id,
    name,
    status: faulty ? "grader-error" : status,
    score: faulty || status === "unreadable" ? null : sumPoints(checks.map(({ points }) => points)),
    maxScore: sumPoints(wanted.map(({ points }) => points)),
    checks,
    notes,
  };
}
