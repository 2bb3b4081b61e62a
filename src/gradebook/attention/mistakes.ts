import type { Failure } from "../../base/failure.js";
import { hasWork } from "../../base/has-work.js";
import type { CheckResult, StudentResult } from "../../base/results.js";

export interface Mistake {
  /** The smallest example among these students'. */
  example: CheckResult;
  ids: string[];
  /** Each of these students' own failure, in the same order. */
  failures: Failure[];
  /** Other checks on which exactly these students failed, and alike. */
  also: CheckResult[];
}

/** Groups students who fail a check in the same way, the largest group first. */
export function groupMistakes(results: readonly StudentResult[]): Mistake[] {
  const bySymptom = new Map<string, Mistake>();
  for (const { id, checks, status } of results) {
    if (!hasWork({ status })) continue;
    for (const check of checks.filter((one) => one.status === "failed")) {
      const failure = check.failure ?? { reason: check.message };
      const key = `${check.id}\n${symptomOf(failure)}`;
      const mistake = bySymptom.get(key) ?? { example: check, ids: [], failures: [], also: [] };
      if (sizeOf(check) < sizeOf(mistake.example)) mistake.example = check;
      mistake.ids.push(id);
      mistake.failures.push(failure);
      bySymptom.set(key, mistake);
    }
  }
  // One slip often fails several checks of a part, and is still one thing to explain.
  const byStudents = new Map<string, Mistake>();
  for (const mistake of bySymptom.values()) {
    const key = JSON.stringify([mistake.example.part, mistake.ids]);
    const first = byStudents.get(key);
    if (first) first.also.push(mistake.example);
    else byStudents.set(key, mistake);
  }
  return [...byStudents.values()].sort((a, b) => b.ids.length - a.ids.length);
}

/**
 * A key that is equal for failures of one mistake. A wrong answer is one mistake only if the calls
 * and both values agree. Other failures are compared by cause, or by reason if they have no cause.
 * Numbers in either are ignored, since they vary with luck and with the student.
 */
function symptomOf({ cause, reason, calls = [], expected, actual, diff }: Failure): string {
  const isWrongAnswer = calls.length > 0 && (expected ?? diff) !== undefined;
  const what = JSON.stringify(cause ?? reason).replace(/\d[\d,.]*/g, "#");
  return what + JSON.stringify(isWrongAnswer && [calls, expected, actual, diff]);
}

function sizeOf({ failure, message }: CheckResult): number {
  return failure?.calls?.join("").length ?? message.length;
}
