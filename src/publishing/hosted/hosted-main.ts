// The program of an exported grader: hosted.js <host> <submission folder> <results file> <seed>
// It imports no package until a result is written, so a broken install costs nobody an attempt.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { distPath } from "../../base/installation.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { HostedAttempt, type AttemptFate } from "./hosted-attempts.js";
import {
  graderFailure,
  hostedResults,
  POLICY_FILE,
  withinLimit,
  type Host,
  type Policy,
} from "./hosted-results.js";

const [host, submission, resultsFile, seed] = process.argv.slice(2) as [
  Host,
  string,
  string,
  string,
];
const policy = JSON.parse(readFileSync(distPath(POLICY_FILE), "utf8")) as Policy;
const attempt = readAttempt();

function readAttempt(): HostedAttempt | undefined {
  if (policy.attemptsPerDay === undefined) return undefined;
  const file = join(submission, "..", "submission_metadata.json");
  try {
    return new HostedAttempt(JSON.parse(readFileSync(file, "utf8")), policy.attemptsPerDay);
  } catch (error) {
    console.error(
      `This attempt is graded without a limit, as ${file} cannot be used. ${messageOf(error)}`,
    );
    return undefined;
  }
}

function write(results: object, outcome: AttemptFate): void {
  const complete = attempt ? withinLimit(results, outcome, attempt, policy) : results;
  writeAtomically(resultsFile, JSON.stringify(complete));
}

if (attempt?.isRefused) write({}, "refused");
else {
  write(graderFailure(host, attempt?.kept !== undefined), "fault");
  const { gradeByParts } = await import("./hosted-grading.js");
  for await (const student of gradeByParts(submission, Number(seed))) {
    const isGraded = student.score !== null && student.status !== "unreadable";
    const results = hostedResults(host, student, policy, attempt?.kept !== undefined);
    write(results, isGraded ? "counted" : "fault");
  }
}
