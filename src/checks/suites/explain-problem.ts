// Turns what a test threw into words for a student.
import { diffLines } from "diff";
import type { Location, Failure } from "../../base/failure.js";
import { whatIsMissing } from "../../base/node/missing.js";
import type { Problem } from "../../sandbox/guest/harness/protocol.js";
import { explainRule, explainThrow, locate } from "../../sandbox/host/explain.js";
import type { ModuleId, Modules } from "../../source/bundle/modules.js";
import { locateFrame } from "../../source/bundle/places.js";
import type { CompiledTests, FileResult } from "./types.js";

export type Setback = NonNullable<FileResult["loadFailure"]>;

const MOST_REASON = 1_200;
const MOST_LINES = 40;
/** The unchanged lines that a diff keeps around each change. */
const CONTEXT_LINES = 3;
const TEST_FRAME = /(?:^|[ (])(test:.*):(\d{1,7}):(\d{1,7})\)?$/m;

/** Every submission meets the same few places, and each takes a source map to find. */
const places = new WeakMap<CompiledTests, Map<string, Location | undefined>>();

/** The innermost line of a test file in a stack. With `path`, that file's comes before a helper's. */
export function locateInTests(
  stack: string,
  tests: CompiledTests,
  path?: string,
): Location | undefined {
  const own = path === undefined ? -1 : stack.indexOf(`test:${path}:`);
  const [frame, id, line, column] = TEST_FRAME.exec(stack.slice(Math.max(own, 0))) ?? [];
  const origin = id === undefined ? undefined : tests.origins.get(id);
  if (!origin) return undefined;
  if (!places.has(tests)) places.set(tests, new Map());
  const known = places.get(tests)!;
  if (!known.has(frame!)) known.set(frame!, locateFrame(origin, Number(line), Number(column)));
  return known.get(frame!);
}

function firstLines(text: string): string {
  const lines = text.split("\n");
  const rest = lines.length - MOST_LINES;
  return rest > 1 ? [...lines.slice(0, MOST_LINES), `… ${rest} more lines`].join("\n") : text;
}

function diffOf(expected: string, actual: string): string | undefined {
  const changes = diffLines(`${expected}\n`, `${actual}\n`, { maxEditLength: 500 });
  const lines = changes?.flatMap(({ added, removed, value }) =>
    value
      .slice(0, -1)
      .split("\n")
      .map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`),
  );
  if (!lines || expected === actual) return undefined;
  const isNearChange = (at: number): boolean =>
    lines
      .slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1)
      .some((line) => line[0] !== " ");
  const kept = lines.flatMap((line, at) =>
    isNearChange(at) ? [line] : at === 0 || isNearChange(at - 1) ? ["  …"] : [],
  );
  return firstLines(kept.join("\n"));
}

function explainAssertion({ message, expected, actual }: Problem): Failure {
  const whole = message.replace(/ \/\/ (Object\.is|deep) equality/, "").trim();
  if (expected === undefined || actual === undefined)
    return { reason: firstLines(whole.replace(/\n{2,}/g, "\n").slice(0, MOST_REASON)) };
  const reason = whole.split("\n")[0]!.slice(0, MOST_REASON);
  const diff =
    expected.includes("\n") && actual.includes("\n") ? diffOf(expected, actual) : undefined;
  return diff
    ? { reason, diff }
    : { reason, expected: firstLines(expected), actual: firstLines(actual) };
}

/** What the sandbox lacks, such as "document", if that is what went wrong. */
function missingIn(problem: Problem, modules: Modules): string | undefined {
  const { kind, name, message } = problem;
  if (kind === "missing") return message;
  const module = kind === "unloadable" ? modules.get(message as ModuleId) : undefined;
  const reason = module?.kind === "unresolved" ? module.reason : message;
  const [, specifier] = /^Cannot import "([^."][^"]*)"/.exec(reason) ?? [];
  if (specifier) return specifier;
  if (kind !== "threw" || !whatIsMissing(name, message)) return undefined;
  return /^The sandbox has no (.*?)\. /.exec(message)?.[1] ?? /(\w+) is not /.exec(message)?.[1];
}

function explain(problem: Problem, modules: Modules): Failure {
  const { kind, message, stack, causeStack = "" } = problem;
  if (kind === "unloadable")
    return explainRule("unloadable", message, "", { modules, file: "", exportName: "" });
  if (kind === "missing")
    return { reason: `The test cannot be judged without ${message.slice(0, MOST_REASON)}.` };
  if (kind === "assertion")
    return {
      ...explainAssertion(problem),
      location: locate(`${causeStack}\n${stack}`, modules)[0],
    };
  const failure = explainThrow(problem, stack, modules);
  const isInTest = !failure.location && TEST_FRAME.test(stack);
  const reason = failure.reason.replace(/\$gb\.test\.(globals\.|\w+\(\.\.\.\))/g, (_, tool) =>
    tool === "globals." ? "" : "(…)",
  );
  return {
    ...failure,
    reason: isInTest ? reason.replace(/^Your code (threw|uses)/, "The test $1") : reason,
  };
}

export function explainProblem(problem: Problem, modules: Modules): Setback {
  const failure = explain(problem, modules);
  if (problem.refused !== undefined)
    failure.hint = `Your code assigns to "${problem.refused.slice(0, 60)}" of a built-in or of a shared module. While tests run, that has no effect.`;
  else if (
    /^Cannot (add|assign to read only|redefine|define|delete) property/.test(problem.message)
  )
    failure.hint = "If that object is a built-in: while tests run, its members cannot be replaced.";
  const missing = missingIn(problem, modules);
  return missing === undefined
    ? { kind: "failed", failure }
    : { kind: "cannot-run", missing, failure };
}
