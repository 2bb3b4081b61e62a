import { WorkerLost } from "../base/errors.js";
import { failureText } from "../base/failure-text.js";
import type { CheckResult, Graded, Hold } from "../base/results.js";
import { deriveSeed } from "../base/seeds.js";
import { sumPoints } from "../base/text/points.js";
import type { StoredRuns } from "../checks/suites/types.js";
import { editedNote } from "../intake/provided-copy.js";
import type { Reading } from "../intake/types.js";
import type { CheckOutline } from "./assignment/types.js";
import type { Seeds } from "./submission/judge.js";
import type { ChecksInput } from "./submission/run-checks.js";
import type { ChecksExecutor } from "./workers/jobs.js";

export interface GradingExtras extends Pick<ChecksInput, "mode" | "earlierRuns"> {
  /** Hears what the project's own runner gave, to be stored for the next time. */
  onRuns?(runs: StoredRuns): void;
}

/** Students learn the public seed from their feedback. It tells them nothing of the hidden one. */
export function seedsFrom(secret: number): Seeds {
  return { public: deriveSeed(secret, "public"), hidden: deriveSeed(secret, "hidden") };
}

export function totalUp(checks: CheckResult[], notes: string[], holds: Hold[] = []): Graded {
  const isBroken = checks.some(({ status }) => status === "grader-error");
  return {
    status: isBroken ? "grader-error" : "graded",
    score: isBroken ? null : sumPoints(checks.map(({ points }) => points)),
    maxScore: sumPoints(checks.map(({ maxPoints }) => maxPoints)),
    checks,
    notes,
    ...(holds.length > 0 && { holds }),
  };
}

export function untried(
  checks: CheckOutline[],
  status: CheckResult["status"],
  message: string,
): CheckResult[] {
  return checks.map(({ id, part, title, sealedTitle, sealedPart, hidden, points }) => ({
    id,
    part,
    title,
    ...(sealedTitle && { sealedTitle }),
    ...(sealedPart && { sealedPart }),
    hidden,
    status,
    points: 0,
    maxPoints: points,
    message,
  }));
}

/** Code that relies on an edit to a provided file fails here for no visible reason, so the hint says so. */
function mentionEdits(check: CheckResult, edited: string[]): CheckResult {
  if (!check.failure || edited.length === 0) return check;
  const hint = [check.failure.hint ?? [], edited.map(editedNote)].flat().join("\n");
  const failure = { ...check.failure, hint };
  return { ...check, failure, message: failureText(failure) };
}

/** Grades one student. `seed` is the run's secret, or else the streams themselves. */
export async function gradeReading(
  executor: Pick<ChecksExecutor, "run">,
  checks: CheckOutline[],
  reading: Reading,
  seed: number | Seeds,
  { mode, earlierRuns, onRuns }: GradingExtras = {},
): Promise<Graded> {
  if (reading.status !== "read") {
    const { status, reason, notes } = reading;
    return { ...totalUp(untried(checks, "skipped", reason), [reason, ...notes]), status };
  }
  const seeds = typeof seed === "number" ? seedsFrom(seed) : seed;
  const checkIds = checks.map(({ id }) => id);
  try {
    const output = await executor.run({
      kind: "checks",
      sources: reading.sources,
      checkIds,
      seeds,
      mode,
      earlierRuns,
    });
    if (output.runs) onRuns?.(output.runs);
    const sealedParts = new Map(checks.map(({ part, sealedPart }) => [part, sealedPart]));
    const results = output.checks.map((check) => {
      const sealedPart = sealedParts.get(check.part);
      return { ...mentionEdits(check, reading.edited ?? []), ...(sealedPart && { sealedPart }) };
    });
    return totalUp(results, [...reading.notes, ...output.notes], output.holds);
  } catch (error) {
    if (!(error instanceof WorkerLost)) throw error;
    return totalUp(untried(checks, "grader-error", error.message), reading.notes);
  }
}
