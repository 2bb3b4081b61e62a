// The program of an exported grader: hosted.js <host> <submission folder> <results file>
// It imports no package until a result is written, so a broken install costs nobody an attempt.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import { distPath } from "../../base/installation.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { HostedAttempt, type AttemptFate } from "./hosted-attempts.js";
import {
  graderFailure,
  hostedResults,
  POLICY_FILE,
  tellStaff,
  withinLimit,
  type Host,
  type Policy,
} from "./hosted-results.js";

const [host, submission, resultsFile] = process.argv.slice(2) as [Host, string, string];
// Every user can read a process's arguments. An earlier release's script gives the seed as one.
const seed = Number(process.env.GRADEBOX_SEED ?? process.argv[5]);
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

async function grade(): Promise<void> {
  const { gradeByStages } = await import("./hosted-grading.js");
  const told = new Set<string>();
  for await (const { student, doubts } of gradeByStages(join(submission, ".."), submission, seed)) {
    // An attempt with doubts counts, or students could ask without end whether a hidden test fails.
    const isGraded = student.score !== null && student.status !== "unreadable";
    const results = hostedResults(host, student, doubts, policy, attempt?.kept !== undefined);
    write(results, isGraded ? "counted" : "fault");
    // Both hosts show what is printed here to staff alone.
    for (const line of doubts.map(tellStaff).filter((each) => !told.has(each))) {
      told.add(line);
      console.error(line);
    }
  }
}

if (attempt?.isRefused) write({}, "refused");
else {
  write(graderFailure(host, attempt?.kept !== undefined), "fault");
  await grade().catch((error: unknown) => {
    write(graderFailure(host, attempt?.kept !== undefined), "fault");
    console.error(error instanceof UserError ? error.message : error);
  });
}
