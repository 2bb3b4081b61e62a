import type { Failure } from "../../base/failure.js";

export interface Thrown {
  /** Empty when the thrown value was no Error. */
  name: string;
  message: string;
  /** Set by an adapter that throws because the student's object lacks this method. */
  missingMethod?: string;
}

export type FaultEvent =
  | { kind: "threw"; thrown: Thrown; stack?: string }
  /** It passed a limit on CPU or memory, in one call or in all of a sandbox's together. */
  | { kind: "overran"; of: "call" | "sandbox" }
  /** It called `process.exit`. A whole program always ends so. */
  | { kind: "exited"; code: number }
  /** It replaced a built-in. */
  | { kind: "tampered" }
  /** It broke another rule of the sandbox, as with a missing export or a huge result. */
  | { kind: "broke" }
  /** It ran to its end, and the grader found the answer wrong. */
  | { kind: "judged" };

/** A submission's own fault. Any other exception in a check or a game is the grader's. */
export class StudentFault extends Error {
  override name = "StudentFault";
  /** The function or method at fault, by the grader's name for it. A tournament publishes this. */
  method?: string;
  /** A copy, since those who catch the fault add to it. */
  failure: Failure;

  constructor(
    failure: Failure,
    /** The entrant whose fault it is. */
    readonly entrant: object,
    readonly event: FaultEvent = { kind: "judged" },
    readonly whileLoading = false,
  ) {
    super(failure.reason);
    this.failure = { ...failure };
  }

  /** Whether it took a whole limit to find. A loop that is shown to be stuck is found at once. */
  get isCostly(): boolean {
    return this.event.kind === "overran" && this.failure.cause?.kind !== "endless-loop";
  }
}
