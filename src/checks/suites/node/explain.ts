// Turns what happened in a jail into a failure: its cause and its words.
import type { Failure } from "../../../base/failure.js";
import { V8_ERRORS } from "../../../base/node/v8-errors.js";
import { plural } from "../../../base/text/plural.js";
import { shorten } from "../../../base/text/shorten.js";
import type { Problem } from "../../../sandbox/guest/harness/protocol.js";
import { outOfMemory, outOfTime } from "../../../sandbox/host/explain-overrun.js";
import { PRINT_LIMIT } from "../../../sandbox/host/limits.js";
import { explainAssertion, MOST_REASON } from "../explain-assertion.js";
import type { Stop } from "./attempt.js";
import type { Sign } from "./jailed/protocol.js";
import { JAIL_LIMITS, type RunLimits } from "./limits.js";
import type { ProjectText } from "./project-text.js";
import { explainUnloadable } from "./unloadable.js";

const MOST_MESSAGE = 300;
const TIMEOUT =
  /^"?(?:thrown: ")?(?:Exceeded timeout of|Timeout of|(?:Test|Hook) timed out in|test timed out after|: Timeout - Async callback was not invoked within the) (\d+) ?ms/;
const VITEST_EXIT = /^process\.exit unexpectedly called with "(.{0,9})"/;
/** Testing Library goes on to list the page, or all of its roles. */
const PAGE_DUMP =
  /\n\s*(Here are the (accessible|available|matching)|Ignored nodes:|There are no accessible roles|\.\.\.|<(body|html|div))[^]*/;

export function isTimeout({ message }: Problem): boolean {
  return TIMEOUT.test(message);
}

function explainExit(code: number, location: Failure["location"]): Failure {
  const reason = `Your code calls process.exit(${code}), which would end the tests too. Return a value or throw an error instead.`;
  return { reason, cause: { kind: "exited", code }, location };
}

export function explainProblem(problem: Problem, isLoading: boolean, at: ProjectText): Failure {
  const message = at.clean(problem.message);
  const location = at.locate(`${problem.causeStack ?? ""}\n${problem.stack}`);
  const waitedMs = TIMEOUT.exec(message)?.[1];
  if (waitedMs)
    return {
      reason: `The test timed out: it did not end within ${waitedMs} ms.`,
      cause: { kind: "stuck" },
    };
  const code = VITEST_EXIT.exec(message)?.[1];
  if (code !== undefined) return explainExit(Number(code) || 0, location);
  if (problem.kind === "assertion") {
    const [expected, actual] = [problem.expected, problem.actual].map(
      (side) => side && at.clean(side),
    );
    const brief = problem.name.startsWith("TestingLibrary")
      ? message.replace(PAGE_DUMP, "")
      : message;
    const failure = explainAssertion({ ...problem, message: brief, expected, actual });
    return { ...failure, cause: { kind: "assertion", message: failure.reason }, location };
  }
  const name = shorten(problem.name, 60);
  const unloadable = explainUnloadable(
    `${name}: ${message}\n${at.clean(problem.causeStack ?? "")}`,
    isLoading,
    at,
  );
  if (unloadable) return unloadable;
  if (V8_ERRORS.stackOverflow.test(message)) {
    // Which frame overflows varies from run to run, and the first line of the cycle does not.
    const [first] = at
      .framesIn(problem.stack)
      .slice(1)
      .filter(({ file }) => at.isStudents(file))
      .sort((a, b) => a.line - b.line);
    const reason = "Your code kept calling itself until the call stack ran out.";
    return {
      reason,
      cause: { kind: "stack-overflow" },
      location: first && at.lineOf(first.file, first.line),
    };
  }
  const text = shorten(asWritten(message), MOST_MESSAGE);
  const thrown = name === "" ? JSON.stringify(text) : `${name}: ${text}`;
  const who = !location && at.framesIn(problem.stack).length > 0 ? "The test" : "Your code";
  return {
    reason: `${who} threw ${thrown}`,
    cause: { kind: "threw", name, message: thrown },
    location,
  };
}

/** V8 quotes the expressions that babel, TypeScript and Vite put in the place of imports. */
function asWritten(message: string): string {
  return message
    .replace(/\(0 ?, [\w$]+\.([\w$]+)\)/g, "$1")
    .replace(/__vi(te_ssr)?_import_\d+__\./g, "");
}

export function printedText(printed: string, at: ProjectText): string | undefined {
  const text = at.clean(printed).replace(/^\s+at .*(node_modules|node:|gradebox\/).*\n/gm, "");
  return shorten(text, PRINT_LIMIT) || undefined;
}

/** What a command printed before it failed, less what differs between runs. */
function explainOutput(reason: string, output: string, at: ProjectText): Failure {
  const text = at.clean(output);
  const printed = printedText(
    output
      .replace(/^Node\.js v.*/m, "")
      .trim()
      .slice(-MOST_REASON),
    at,
  );
  return (
    explainUnloadable(text, true, at) ?? {
      reason,
      cause: { kind: "threw", name: "", message: reason },
      location: at.locate(output),
      printed,
    }
  );
}

export function explainStop(stop: Stop, limits: RunLimits, at: ProjectText): Failure {
  switch (stop.kind) {
    case "exit":
      return explainExit(stop.code, at.locate(stop.stack));
    case "stuck":
      return {
        reason: "Your code waits for a promise that never settles.",
        cause: { kind: "stuck" },
      };
    case "time": {
      const { seconds, fullSeconds = seconds } = stop;
      const { reason, cause } = outOfTime(seconds, fullSeconds);
      const advice =
        "Look for code that is too slow, a loop that never ends, or a wait for something that never happens.";
      return { reason: `${reason} ${advice}`, cause };
    }
    case "memoryMb": {
      const { reason, cause } = outOfMemory(limits.memoryMb);
      return { reason: `${reason} Look for something that grows without end.`, cause };
    }
    case "processes":
    case "diskMb":
    case "outputMb": {
      const { processes, diskMb, outputMb } = JAIL_LIMITS;
      const what = {
        processes: `started over ${processes} processes`,
        diskMb: `wrote over ${diskMb} MB of files`,
        outputMb: `printed over ${outputMb} MB`,
      };
      return {
        reason: `Your code ${what[stop.kind]}, and was stopped.`,
        cause: { kind: "overran", of: "call" },
      };
    }
    case "service": {
      const how = stop.hasEnded
        ? "ended before it listened"
        : `did not listen within ${plural(limits.serviceSeconds, "second")}`;
      return explainOutput(
        `The tests need a server on port ${stop.port}. The command that starts it ${how}.`,
        stop.text,
        at,
      );
    }
    case "unstarted":
      return explainOutput(
        "The command that runs the tests ended before it came to this file.",
        stop.output,
        at,
      );
    case "crash":
      return {
        reason: "Your code crashed the process that runs the tests.",
        cause: { kind: "threw", name: "", message: "a crash" },
      };
    case "total":
      return {
        reason: `This was not run to its end. Your code had used up what all its tests may take together, which is ${plural(stop.seconds, "second")} and ${plural(limits.restarts, "restart")} after a loop or a crash.`,
        cause: { kind: "overran", of: "sandbox" },
      };
  }
}

export function explainSign({ what, name }: Sign): string {
  const sentences: Record<Sign["what"], string> = {
    "built-in": `The code changes the built-in ${name}, on which the runner's matchers rely.`,
    replaced: `The code replaces ${name}, which the tests rely on.`,
    used: `The code uses ${name}, which only the tests should.`,
    value: `The code gives the tests ${name}, which can deceive a matcher.`,
    file: `The code changes the file ${name}, which belongs to the tests.`,
    read: `The code opens the file ${name}, which is for the tests alone.`,
    swallowed: "The code catches a failed assertion of a test's, so that the test passes.",
    canary: "A test that must always fail has passed.",
    report: "The code writes to the report of the tests' results.",
  };
  return sentences[what];
}
