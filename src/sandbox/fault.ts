import type { Thrown } from "./explain.js";
import type { Failure } from "./failure.js";

/** A submission's own fault. Any other exception in a check or a game is the grader's. */
export class StudentFault extends Error {
  override name = "StudentFault";

  constructor(
    readonly failure: Failure,
    /** The entrant whose fault it is. */
    readonly entrant: object,
    readonly cause: { thrown?: Thrown; overran?: boolean; whileLoading?: boolean } = {},
  ) {
    super(failure.reason);
  }
}
