// A check's hint is written for a wrong answer, and misleads beside most other failures.
import { isDeepStrictEqual } from "node:util";
import { quotedIn, type Cause, type Failure } from "../../base/failure.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { Check } from "../../checks/judges/check.js";

/** How the checks of this submission have ended. */
type Ended = ReadonlyMap<Check, { status: string; failure?: Failure }>;

/** Slips in the language, and broken rules of the sandbox, which no input brings about. */
const NOT_LOGIC: Cause["kind"][] = [
  "syntax-error",
  "missing-export",
  "missing-method",
  "unresolved-import",
  "unsupported",
  "exited",
  "seal",
];

function isNoMatterOfLogic(cause: Cause): boolean {
  if (cause.kind === "threw" && ["ReferenceError", "SyntaxError"].includes(cause.name)) return true;
  return NOT_LOGIC.includes(cause.kind) || V8_ERRORS.notCallable.test(quotedIn(cause));
}

function isCrash(cause: Cause): boolean {
  if (cause.kind === "overran") return cause.of === "call";
  return ["threw", "stack-overflow", "endless-loop"].includes(cause.kind);
}

/** Whether the method of the last call was called before, and so is able to return. */
function hasReturnedBefore(calls: string[]): boolean {
  const methods = calls.map((call) => /\.[\w$]+\(/.exec(call)?.[0]);
  return methods.at(-1) !== undefined && methods.slice(0, -1).includes(methods.at(-1));
}

/** A crash goes with the hint only if it takes this check's inputs to bring it about. */
function isCrashParticular(check: Check, failure: Failure, outcomes: Ended): boolean {
  const others = [...outcomes].filter(([other]) => other !== check && other.part === check.part);
  const isShared = others.some(
    ([, outcome]) =>
      isDeepStrictEqual(outcome.failure?.cause, failure.cause) &&
      outcome.failure?.location?.line === failure.location?.line,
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
  outcomes: Ended,
  starter: Record<string, string>,
): boolean {
  const { cause, calls, expected, location } = failure;
  if (cause && isNoMatterOfLogic(cause)) return false;
  if (!check.subject) return true;
  if (expected !== undefined) return true;
  if (calls === undefined) return false;
  if (!cause || !isCrash(cause)) return true;
  const isUnwritten =
    location?.source.startsWith("throw ") &&
    Object.values(starter).some((text) => text.includes(location.source));
  return !isUnwritten && isCrashParticular(check, failure, outcomes);
}
