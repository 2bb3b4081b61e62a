// What two students' failures of one check must have in common to come from one mistake.
import { posix } from "node:path";
import { isLoadFault, type Cause, type Failure } from "../../base/failure.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { CheckResult } from "../../base/results.js";
import { captures } from "../../base/text/captures.js";

/** One failed check of one student's. A check of types or lint has a symptom for each rule. */
export interface Symptom {
  student: string;
  check: CheckResult;
  failure: Failure;
  /** It is equal for two students who fail alike, however their code is written. */
  key: string;
  /** Symptoms of one scope may be one mistake's: all tests, or one part's calls of one function. */
  scope: string;
  /** Within a scope, the symptoms that are likely to be one mistake's, such as a group of tests. */
  topic: string;
}

/** Returns what lists the symptoms of a failed check. Use one such reader for a whole class. */
export function symptomReader(): (student: string, check: CheckResult) => Symptom[] {
  const objections = new Map<string, Set<string>[]>();

  /**
   * A grader's own objection has no typed cause, and may quote values that vary by chance. So two
   * count as one if they share most of their words. This numbers a check's different objections.
   */
  function objectionOf(checkId: string, reason: string): number {
    const words = new Set(reason.replace(/\(.*?\)/g, "").match(/\p{L}+/gu));
    const known = objections.get(checkId) ?? [];
    objections.set(checkId, known);
    const index = known.findIndex((other) => {
      const shared = [...words].filter((word) => other.has(word)).length;
      return 2 * shared > Math.max(words.size, other.size) || words.size + other.size === 0;
    });
    return index >= 0 ? index : known.push(words) - 1;
  }

  /** What the student's code gave is left out: one bug may give `null`, `NaN` or `undefined`. */
  function mannerOf(checkId: string, { cause, reason, calls, expected, test }: Failure): unknown {
    if (cause?.kind === "assertion") return [cause.kind, test?.line];
    if (cause && cause.kind !== "wrong-answer") return gistOf(cause);
    return cause && calls && expected !== undefined
      ? [calls, expected]
      : [objectionOf(checkId, reason), v8ErrorIn(reason)];
  }

  return (student, check) => {
    const failure = check.failure ?? { reason: check.message };
    const alone = (what: unknown, own = failure): Symptom => {
      const key = JSON.stringify(what);
      return { student, check, failure: own, key, scope: key, topic: key };
    };
    const { cause, findings, test, calls } = failure;
    if (findings) {
      const errors = findings.filter(({ severity }) => severity === "error");
      return [...new Set(errors.map(({ rule }) => rule))].map((rule) =>
        alone([check.id, rule], {
          ...failure,
          findings: errors.filter((one) => one.rule === rule),
        }),
      );
    }
    if (cause && isLoadFault(cause)) return [alone(gistOf(cause))];
    const key = JSON.stringify([check.id, mannerOf(check.id, failure)]);
    const [called] = captures(/([\w$]+)\(/g, calls?.at(-1) ?? "");
    const scope = test ? "tests" : JSON.stringify([check.part, called]);
    const topic = test ? JSON.stringify([test.file, test.name.split(" > ").slice(0, -1)]) : scope;
    return [{ student, check, failure, key, scope, topic }];
  };
}

/** Which of V8's errors a text quotes, if any. An earlier release's failure has only its reason. */
function v8ErrorIn(text: string): string | undefined {
  return Object.entries(V8_ERRORS).find(([, pattern]) => pattern.test(text))?.[0];
}

/** A cause without the names, folders and words that each student chooses. */
function gistOf(cause: Cause): unknown[] {
  const { kind } = cause;
  const stem = (path: string): string => posix.parse(path).name.toLowerCase();
  switch (kind) {
    case "syntax-error":
      return [kind, stem(cause.file), cause.message.replace(/"[\w$]+"/g, "")];
    case "missing-file":
      return [kind, cause.file, cause.problem !== undefined];
    case "unresolved-import":
      return [kind, stem(cause.specifier)];
    case "threw":
      return [kind, cause.name, v8ErrorIn(cause.message)];
    case "unsupported":
      return [kind, cause.feature];
    // An endless loop is shown to be stuck, or runs into a limit, by how it is written.
    case "endless-loop":
    case "stuck":
    case "overran":
      return ["overran"];
    default:
      return [kind, "name" in cause && cause.name];
  }
}
