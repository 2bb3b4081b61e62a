// Turns what a test threw into a failure: its cause and its words.
import { quotedIn, type Failure, type Location } from "../../../base/failure.js";
import { V8_ERRORS } from "../../../base/node/v8-errors.js";
import type { Problem } from "../../../sandbox/guest/harness/protocol.js";
import {
  explainThrow,
  explainUnloadable,
  locate,
  type ThrowContext,
} from "../../../sandbox/host/explain.js";
import { locateFrame } from "../../../source/bundle/places.js";
import { explainAssertion, MOST_REASON } from "../explain-assertion.js";
import type { CompiledTests } from "./types.js";

const TEST_FRAME = /(?:^|[ (])(test:.*):(\d{1,7}):(\d{1,7})\)?$/m;

/** Lines of the tests by stack frame. Every submission meets the same few, and each is slow to find. */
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

function explain(problem: Problem, at: ThrowContext): Failure {
  const { kind, message, stack, causeStack = "" } = problem;
  switch (kind) {
    case "unloadable":
      return explainUnloadable(message, at.modules);
    case "missing": {
      const feature = message.slice(0, MOST_REASON);
      const reason = `The test cannot be judged without ${feature}.`;
      return { reason, cause: { kind: "unsupported", feature } };
    }
    case "stuck":
    case "assertion": {
      const failure = explainAssertion(problem);
      const cause = kind === "stuck" ? { kind } : { kind, message: failure.reason };
      return { ...failure, cause, location: locate(`${causeStack}\n${stack}`, at.modules)[0] };
    }
    case "threw":
      return explainThrow(problem, stack, { ...at, isInTest: TEST_FRAME.test(stack) });
  }
}

function hintOnSeal(member: string | undefined, message: string): string | undefined {
  if (member !== undefined)
    return `Your code assigns to "${member}" of a built-in or of a shared module. While tests run, that has no effect.`;
  if (!V8_ERRORS.frozenObject.test(message)) return undefined;
  return "If that object is a built-in: while tests run, its members cannot be replaced.";
}

export function explainProblem(problem: Problem, at: ThrowContext): Failure {
  const failure = explain(problem, at);
  const member = problem.refused?.slice(0, 60);
  const hint = hintOnSeal(member, problem.message);
  if (!hint) return failure;
  // A wrong answer or an error may follow from the refused change. Other causes are still certain.
  const mayFollow = ["assertion", "threw", "stack-overflow", "stuck"].includes(failure.cause!.kind);
  const message = quotedIn(failure.cause);
  return { ...failure, hint, cause: mayFollow ? { kind: "seal", member, message } : failure.cause };
}
