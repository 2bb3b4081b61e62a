// The program of an exported grader: hosted.js <host> <submission folder> <results file> <seed>
import { loadAssignment } from "../work/load-assignment.js";
import { packagedIds } from "../assignment/locate.js";
import { wantedBy } from "../assignment/wanted.js";
import type { CheckResult } from "../grading/types.js";
import { readAttempts } from "../intake/attempts.js";
import { diskFolder } from "../intake/tree.js";
import { writeAtomically } from "../storage/atomic.js";
import { gradeReading, totalUp, untried } from "../work/grade-reading.js";
import { createPool } from "../work/pool.js";
import { hostedResults, type Host } from "./hosted-results.js";

const [host, submission, resultsFile, seed] = process.argv.slice(2) as [
  Host,
  string,
  string,
  string,
];
const pack = await loadAssignment(packagedIds()[0]!);
// As in `grade`, a zip is opened, and one that cannot be is told apart from no work at all.
const handedIn = { label: submission, items: () => diskFolder(submission).children() };
const reading = await readAttempts([handedIn], wantedBy(pack), []);
const pool = createPool(pack, { jobs: 1 });

// The file is written after each part. If the host's time runs out, the parts done so far count.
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
    const graded = await gradeReading(pool, inPart, reading, Number(seed));
    results.splice(checks.indexOf(inPart[0]!), inPart.length, ...graded.checks);
    graded.notes.forEach((note) => notes.add(note));
    for (const { status, message } of graded.checks)
      if (status === "grader-error") console.error(message);
    const student = { id: "", name: "", ...totalUp(results, [...notes]) };
    if (reading.status === "unreadable") student.status = reading.status;
    writeAtomically(resultsFile, JSON.stringify(hostedResults(host, student)));
  }
} finally {
  await pool.close();
}
