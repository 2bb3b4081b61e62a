// Whether a test that failed in the isolate might pass under the project's own runner.
import { quotedIn, type Cause, type Failure, type Suspect } from "../../base/failure.js";
import { isRelative } from "../../base/module-paths.js";
import { absentGlobals, BROWSER_GLOBALS } from "../../base/node/missing.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import { TEST_GLOBALS } from "../../sandbox/guest/harness/protocol.js";

const LIMITS: Partial<Record<Cause["kind"], string>> = {
  seal: "the seal on built-ins",
  overran: "the limit on time or memory",
  stuck: "a timeout",
  "stack-overflow": "the depth of the stack",
  "result-too-large": "the size of a result",
};

function suspectIn(cause: Cause | undefined): Suspect | undefined {
  if (cause?.kind === "unsupported") {
    // With a message, the feature is one that the grading Node's own engine lacks.
    const isInNode = cause.message === undefined && !BROWSER_GLOBALS.includes(cause.feature);
    return isInNode ? { kind: "lacks", what: cause.feature } : undefined;
  }
  // For a relative import, only the run can tell whether the project has such a file.
  if (cause?.kind === "unresolved-import" && !isRelative(cause.specifier))
    return { kind: "lacks", what: cause.specifier };
  // An assertion such as `not.toThrow` quotes the error that it caught.
  const quoted = quotedIn(cause);
  const [, unknown = ""] = V8_ERRORS.unknownName.exec(quoted) ?? [];
  if (unknown && absentGlobals().includes(unknown)) return { kind: "lacks", what: unknown };
  if (TEST_GLOBALS.includes(unknown)) return { kind: "limit", what: `the runner's ${unknown}` };
  const what =
    cause && LIMITS[V8_ERRORS.stackOverflow.test(quoted) ? "stack-overflow" : cause.kind];
  return what ? { kind: "limit", what } : undefined;
}

/** The first that the isolate lacks, or else the first limit. */
export function gravest(...suspects: (Suspect | undefined)[]): Suspect | undefined {
  return suspects.find((each) => each?.kind === "lacks") ?? suspects.find(Boolean);
}

/** As `isolateMayBeToBlame`, with a few words on what it was. */
export function suspectOf({ cause, suspect }: Failure): Suspect | undefined {
  return gravest(suspectIn(cause), suspect);
}

/**
 * "lacks" if Node has something that the isolate has not, or might follow an import that it could
 * not. "limit" for the seal, a limit, a timeout, a stack overflow, or the isolate's clock and chance.
 * A student's code can bring either about at will, so neither is a ground for giving points.
 */
export function isolateMayBeToBlame(failure: Failure): Suspect["kind"] | undefined {
  return suspectOf(failure)?.kind;
}
