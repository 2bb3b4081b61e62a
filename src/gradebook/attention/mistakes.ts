import type { Failure } from "../../base/failure.js";
import { groupBy } from "../../base/group-by.js";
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
  const failed = results
    .filter(hasWork)
    .flatMap(({ id, checks }) =>
      checks
        .filter(({ status }) => status === "failed")
        .map((check) => ({ id, check, failure: check.failure ?? { reason: check.message } })),
    );
  const bySymptom = groupBy(failed, ({ check, failure }) => `${check.id}\n${symptomOf(failure)}`);
  const mistakes = [...bySymptom.values()].map((same) => ({
    example: same.map(({ check }) => check).reduce((a, b) => (sizeOf(b) < sizeOf(a) ? b : a)),
    ids: same.map(({ id }) => id),
    failures: same.map(({ failure }) => failure),
  }));
  // One slip often fails several checks of a part, and is still one thing to explain.
  const byStudents = groupBy(mistakes, ({ example, ids }) => JSON.stringify([example.part, ids]));
  return [...byStudents.values()]
    .map(([first, ...rest]) => ({ ...first!, also: rest.map(({ example }) => example) }))
    .sort((a, b) => b.ids.length - a.ids.length);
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
