import { StudentFault } from "../../sandbox/host/fault.js";
import { PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import { refuseAsync } from "./trial.js";

export interface RefereeOptions extends CheckOptions {
  /**
   * Fails by throwing `student.fault(…)`. The seed is the same for every student. After a pass its
   * sandboxes stay open, so that a check which needs this one can go on with code that is warm.
   * `partSeed` is the same for the checks of one part, for games that several of them judge.
   */
  run(student: Entrant, seed: number, partSeed: number): void;
}

export function judgeAsReferee(options: RefereeOptions): (context: CheckContext) => Verdict {
  return ({ student, seed, partSeed }) => {
    const opened = student.trackSandboxes();
    try {
      refuseAsync(options.run(student, seed, partSeed));
      for (const sandbox of opened) sandbox.audit();
      return {};
    } catch (error) {
      if (error instanceof StudentFault)
        error.failure.printed ??= opened.at(-1)?.printed.slice(0, PRINT_LIMIT) || undefined;
      for (const sandbox of opened) sandbox.close();
      throw error;
    }
  };
}
