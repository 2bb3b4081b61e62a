// Students' own tests run in the sandbox alone, so no other engine can give them what it lacks.
import { UserError } from "../../../base/errors.js";
import type { Failure } from "../../../base/failure.js";
import { suspectOf } from "../blame.js";

/** What a test failed for want of, such as "document", "node:http" or "JSX". */
export function needOf({ cause, suspect }: Failure): string | undefined {
  if (cause?.kind === "unsupported") return cause.message === undefined ? cause.feature : undefined;
  const isUnloadable = cause?.kind === "unresolved-import" || cause?.kind === "syntax-error";
  const found = isUnloadable ? suspectOf({ reason: "", cause, suspect }) : undefined;
  return found?.kind === "lacks" ? found.what : undefined;
}

/** For the student. Undefined if the sandbox lacked nothing. */
export function explainNeed(failure: Failure): string | undefined {
  const need = needOf(failure);
  const lacking = "which the sandbox that grades your tests does not have.";
  if (need) return `It needs ${need}, ${lacking}`;
  const suspect = suspectOf(failure);
  return suspect?.kind === "lacks" ? `Your tests use ${suspect.what}, ${lacking}` : undefined;
}

/** For the instructor, whose tests in `file` need what the sandbox lacks. */
export function cannotRun(file: string, need: string, detail = ""): UserError {
  return new UserError(
    `ownTests cannot run ${file}: it needs ${need}, which the sandbox lacks. ${detail}${detail && " "}` +
      "Students' own tests always run in the sandbox, which has no DOM, server or JSX. " +
      "Have students test code that needs none of these, or take ownTests out of the grader.",
  );
}
