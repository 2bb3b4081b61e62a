import type { CheckResult, StudentResult } from "../../base/results.js";
import { packagedIds } from "../../grading/assignment/locate.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { gradeReading, totalUp, untried } from "../../grading/grade-reading.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { createPool } from "../../grading/workers/pool.js";
import { readAttempts } from "../../intake/attempts.js";
import { diskFolder } from "../../intake/tree.js";

/** Yields the result after each part. If the host's time runs out, the parts done so far count. */
export async function* gradeByParts(
  submission: string,
  seed: number,
): AsyncGenerator<StudentResult> {
  const pack = await loadAssignment(packagedIds()[0]!);
  // As in `grade`, a zip is opened, and one that cannot be is told apart from no work at all.
  const handedIn = { label: submission, items: () => diskFolder(submission).children() };
  const reading = await readAttempts([handedIn], wantedBy(pack), []);
  const pool = createPool(pack, { jobs: 1 });
  const { parts, checks } = pack.outline;
  const results: CheckResult[] = untried(
    checks,
    "skipped",
    "Grading ran out of time before this check.",
  );
  const notes = new Set<string>();
  try {
    for (const part of parts) {
      const inPart = checks.filter((check) => check.part === part);
      const graded = await gradeReading(pool, inPart, reading, seed);
      results.splice(checks.indexOf(inPart[0]!), inPart.length, ...graded.checks);
      graded.notes.forEach((note) => notes.add(note));
      for (const { status, message } of graded.checks)
        if (status === "grader-error") console.error(message);
      const student = { id: "", name: "", ...totalUp(results, [...notes]) };
      yield reading.status === "unreadable" ? { ...student, status: reading.status } : student;
    }
  } finally {
    await pool.close();
  }
}
