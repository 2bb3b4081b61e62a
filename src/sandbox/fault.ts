import type { Thrown } from "./explain.js";
import type { Failure } from "./failure.js";

export interface FaultCause {
  /** What the code threw, if that is what happened. */
  thrown?: Thrown;
  /** It passed a limit on CPU or memory. */
  overran?: boolean;
  whileLoading?: boolean;
  tampered?: boolean;
  /** It ran to its end, and the grader found the answer wrong. */
  judged?: boolean;
}

/** A submission's own fault. Any other exception in a check or a game is the grader's. */
export class StudentFault extends Error {
  override name = "StudentFault";

  constructor(
    public failure: Failure,
    /** The entrant whose fault it is. */
    readonly entrant: object,
    override readonly cause: FaultCause = {},
  ) {
    super(failure.reason);
  }
}
