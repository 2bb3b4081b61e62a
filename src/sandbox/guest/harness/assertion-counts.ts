// `expect.assertions` and `expect.hasAssertions`, whose state jest and vitest keep alike.
import { attempt, TestFailure } from "./attempt.js";
import type { Fields } from "./session.js";
import { afterEveryBody, beforeEveryTest } from "./steps.js";

export function countAssertions(expect: Fields, separator: string): void {
  const reset = (): void =>
    Object.assign(expect.getState(), {
      assertionCalls: 0,
      expectedAssertionsNumber: null,
      isExpectingAssertions: false,
      currentTestName: attempt.test?.titles.join(separator),
    });
  reset();
  beforeEveryTest.push(reset);
  afterEveryBody.push(() => {
    const {
      assertionCalls: made,
      expectedAssertionsNumber: wanted,
      isExpectingAssertions,
    } = expect.getState();
    if (wanted !== null && made !== wanted)
      throw new TestFailure(
        `The test expects ${wanted} of its assertions to be reached, and ${made} ${made === 1 ? "was" : "were"}.`,
      );
    if (isExpectingAssertions && made === 0)
      throw new TestFailure("None of the test's assertions was reached.");
  });
}
