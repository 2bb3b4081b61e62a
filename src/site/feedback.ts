// A student's feedback comes from runs of the public checks alone. The run that makes the mark is
// another, so nothing that a hidden check does can show here: no message, note, hold or delay.
import type { CheckResult, Graded } from "../base/results.js";
import { doubtsOfWork, tellStudent } from "../gradebook/marks/work-doubts.js";
import { GRADER_FAULT } from "../gradebook/reports/student/redact.js";
import { gradeReading, seedsFrom, totalUp, untried } from "../grading/grade-reading.js";
import { selectChecks } from "../grading/submission/select.js";
import type { Job } from "../grading/workers/jobs.js";
import type { Reading } from "../intake/types.js";
import type { Assignment } from "./assignment.js";
import { DroppedJob } from "./queue/queue.js";

export interface Progress {
  graded?: Graded;
  isFinished: boolean;
}

/** Runs the quick public checks, and then the games. `progress` is filled in as each stage ends. */
export function startFeedback(
  assignment: Assignment,
  owner: string,
  reading: Reading,
): { progress: Progress; firstResults: Promise<unknown>; finished: Promise<unknown> } {
  const { pack, runs } = assignment;
  const checks = selectChecks(pack.outline, { publicOnly: true });
  const seed = seedsFrom(assignment.seed).public;
  const progress: Progress = { isFinished: false };
  const stages: Graded[] = [];

  /** Resolves to false if the queue put the stage off. */
  async function runStage(slow: boolean): Promise<boolean> {
    const stage = checks.filter((check) => !!check.slow === slow);
    if (stage.length === 0) return true;
    const ticket = { owner, priority: slow ? "games" : "feedback" } as const;
    const executor = { run: (job: Job<"checks">) => runs.run(job, ticket) };
    try {
      stages.push(await gradeReading(executor, stage, reading, { public: seed, hidden: seed }));
    } catch (error) {
      if (error instanceof DroppedJob) return false;
      stages.push(totalUp(untried(stage, "grader-error", GRADER_FAULT), []));
    }
    progress.graded = shown();
    return true;
  }

  function shown(): Graded {
    const results = new Map(stages.flatMap((one) => one.checks).map((one) => [one.id, one]));
    const ordered = checks.flatMap(({ id }) => results.get(id) ?? []).map(withoutFault);
    const holds = stages.flatMap((one) => one.holds ?? []);
    const concerns = (pack.project && reading.status === "read" && reading.concerns) || [];
    const doubts = doubtsOfWork(totalUp(ordered, [], holds), concerns).map(tellStudent);
    return totalUp(ordered, [...new Set([...stages.flatMap(({ notes }) => notes), ...doubts])]);
  }

  const firstResults = runStage(false);
  const finished = firstResults.then(async (hasRun) => {
    progress.isFinished = hasRun && (await runStage(true));
    if (progress.isFinished) progress.graded ??= shown();
  });
  return { progress, firstResults, finished };
}

/** The account of a grader's fault may quote the grader or the solution. */
function withoutFault(check: CheckResult): CheckResult {
  if (check.status !== "grader-error") return check;
  return { ...check, message: GRADER_FAULT, failure: undefined };
}
