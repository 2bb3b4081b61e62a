// A check's hint is written for a wrong answer, and misleads beside most other failures.
import type { Failure } from "../../base/failure.js";
import type { Check } from "../../checks/judges/check.js";

/** How the checks of this submission have ended. */
type Outcomes = ReadonlyMap<Check, { status: string; failure?: Failure }>;

/** Slips in the language, and broken rules of the sandbox, which no input brings about. */
const NOT_LOGIC =
  /threw (Reference|Syntax)Error|is not a (function|constructor)|has no method named|does not (compile|export|exist in the sandbox)|^(Cannot import|The sandbox has no|Your code (calls process\.exit|replaces the built-in))/;
const CRASH = /^Your code (threw|ran out of time|kept calling itself)/;

/** Whether the last of these calls was made before, and so can come back. */
function hasReturnedBefore(calls: string[]): boolean {
  const methods = calls.map((call) => /\.[\w$]+\(/.exec(call)?.[0]);
  return methods.at(-1) !== undefined && methods.slice(0, -1).includes(methods.at(-1));
}

/** A crash goes with the hint only if it takes this check's inputs to bring it about. */
function isCrashParticular(check: Check, failure: Failure, outcomes: Outcomes): boolean {
  const others = [...outcomes].filter(([other]) => other !== check && other.part === check.part);
  const isShared = others.some(
    ([, outcome]) =>
      outcome.failure?.reason === failure.reason &&
      outcome.failure.location?.line === failure.location?.line,
  );
  if (check.subject?.kind === "class")
    return (
      !isShared &&
      (check.needs.length > 0 ||
        Boolean(check.after?.length) ||
        hasReturnedBefore(failure.calls ?? []))
    );
  return !isShared || others.some(([, { status }]) => status === "passed");
}

export function doesHintFit(
  check: Check,
  failure: Failure,
  outcomes: Outcomes,
  starter: Record<string, string>,
): boolean {
  const { reason, calls, expected, location } = failure;
  if (NOT_LOGIC.test(reason)) return false;
  if (!check.subject) return true;
  if (expected !== undefined) return true;
  if (calls === undefined) return false;
  if (!CRASH.test(reason)) return true;
  const isUnwritten =
    location?.source.startsWith("throw ") &&
    Object.values(starter).some((text) => text.includes(location.source));
  return !isUnwritten && isCrashParticular(check, failure, outcomes);
}
