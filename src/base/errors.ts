/** Misuse or unreadable input. Its message names the cause and the cure; commands exit with 2. */
export class UserError extends Error {
  override name = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A job that failed through no student's doing, though other jobs may well succeed. */
export class WorkerLost extends UserError {}

/** Ends a first try at some work, which needs far more time than most. */
export class TooLong extends Error {}
