// The one place that turns what happened in an isolate into words for a student.
import type { Failure, Location } from "../../base/failure.js";
import { whatIsMissing } from "../../base/node/missing.js";
import { plural } from "../../base/text/plural.js";
import type { CodeModule, ModuleId, Modules } from "../../source/bundle/modules.js";
import { locateFrame, locateOffset } from "../../source/bundle/places.js";
import { writtenNames } from "../../source/bundle/renamed.js";
import type { Rule } from "../guest/protocol.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import type { Thrown } from "./fault.js";
import type { Limits } from "./limits.js";
import type { Overrun } from "./meter.js";

const MAX_MESSAGE = 300;
const NEVER_SETTLES = "Your code waits for a promise that never settles.";

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function originOf(id: string, modules: Modules): CodeModule["origin"] {
  const module = modules.get(id as ModuleId);
  return module?.kind === "code" ? module.origin : undefined;
}

/** The places in the student's own files that a stack trace names, innermost first. */
export function locate(stack: string, modules: Modules): Location[] {
  const ids = [...modules.keys()].filter((id) => originOf(id, modules));
  const frames = [...stack.matchAll(/^(.*):(\d{1,7}):(\d{1,7})[)\]]?$/gm)];
  return frames.slice(0, 20).flatMap(([, before, line, column]) => {
    const id = ids.find((each) => before!.endsWith(each));
    return (id && locateFrame(originOf(id, modules)!, Number(line), Number(column))) ?? [];
  });
}

/** The engine's message names an import by the expression that linking put in its place. */
export function withoutLinking(message: string): string {
  return message
    .replace(/\(0 ?, (\$gb[\w$.]*)\)/g, "$1")
    .replace(/\$gb(\$[\d$]+|\.lent)\./g, "")
    .replace(/\$gb\$default/g, "default");
}

/** The engine's message quotes compiled code, in which a name that shadows another has a number. */
function asWritten(message: string, { file }: Location, modules: Modules): string {
  const origin = [...modules.keys()]
    .map((id) => originOf(id, modules))
    .find((each) => each?.path === file);
  if (
    !origin ||
    !/ is not (a function|a constructor|iterable)|^Cannot (access|destructure)|^Class constructor/.test(
      message,
    )
  )
    return message;
  const writtenAs = writtenNames(origin.text);
  return message.replace(/[\w$]+/g, (word) =>
    origin.javascript.includes(word) ? writtenAs(word) : word,
  );
}

export function explainThrow({ name, message }: Thrown, stack: string, modules: Modules): Failure {
  const places = locate(stack, modules);
  if (message.includes("Maximum call stack size exceeded")) {
    // Which frame overflows varies from run to run, and the first line of the cycle does not.
    const [location] = places.slice(1).sort((a, b) => a.line - b.line);
    return { reason: "Your code kept calling itself until the call stack ran out.", location };
  }
  const location = places[0];
  const unlinked = cut(withoutLinking(message), MAX_MESSAGE);
  const text = location ? asWritten(unlinked, location, modules) : unlinked;
  const missing = whatIsMissing(name, text);
  if (missing) return { reason: missing, location };
  if (text.startsWith("Cannot import ")) return { reason: text.replace(/\.?$/, "."), location };
  const what = name === "" ? JSON.stringify(text) : `${cut(name, 60)}: ${text}`;
  return { reason: `Your code threw ${what}`, location };
}

export function explainExit(code: number, stack: string, modules: Modules): Failure {
  return {
    reason:
      `Your code calls process.exit(${code}), which would end the grader too. ` +
      "Return a value or throw an error instead.",
    location: locate(stack, modules)[0],
  };
}

function explainUnloadable(id: string, modules: Modules): Failure {
  const module = modules.get(id as ModuleId);
  if (module?.kind === "broken") return { reason: module.reason, location: module.location };
  if (module?.kind !== "unresolved") return TAMPERED;
  return { reason: `${module.reason.replace(/\.$/, "")}.`, location: module.location };
}

/** For syntax that is newer than this Node, which the compiler could not write in an older way. */
export function explainSyntaxError(module: CodeModule, message: string, modules: Modules): Failure {
  const text = cut(message.replace(/ \[[^[]*\]$/, ""), MAX_MESSAGE);
  const reason = `${module.origin?.path ?? module.path} does not compile: ${text}`;
  return { reason, location: locate(message, modules)[0] };
}

export const TAMPERED: Failure = {
  reason: "Your code changed JavaScript's built-ins, so its answer could not be read.",
};

export function explainOverrun(
  overrun: Overrun,
  modules: Modules,
  limits: Limits,
  sandboxMs: number,
): Failure {
  if (overrun.of === "sandbox") return { reason: explainSlowness(sandboxMs, overrun.draws) };
  const [module, offset] = overrun.loop ?? [];
  if (module === "")
    return { reason: `${NEVER_SETTLES} Timers kept firing until the time ran out.` };
  const origin = module === undefined ? undefined : originOf(module, modules);
  const location = origin && locateOffset(origin, offset!);
  // One wording for both limits, since either may be the first to stop the same endless loop.
  const what =
    `Your code ran out of time or memory (the limits are ${plural(limits.cpuSeconds, "second")} ` +
    `of CPU for a call, and ${limits.memoryMb} MB).`;
  const advice = location
    ? "It was still repeating the code at this line, which never ends or is too slow."
    : "Look for a loop that never ends, or something that grows without end.";
  return { reason: `${what} ${advice}`, location };
}

function explainSlowness(budgetMs: number, draws: number): string {
  const budget = `${budgetMs / 1000} seconds of CPU time`;
  if (draws === 0) return `Your code is too slow: its calls took over ${budget} in all.`;
  const about = (value: number): string => Number(value.toPrecision(2)).toLocaleString("en-US");
  return (
    `Your code is too slow to be drawn from as often as its odds need. It takes about ` +
    `${about(budgetMs / draws)} ms a draw, so the budget of ${budget} ran out after about ${about(draws)} draws.`
  );
}

export interface RuleContext {
  modules: Modules;
  /** The student's file, and the export that is being checked. */
  file: string;
  exportName: string;
}

export function explainRule(rule: Rule, said: string, stack: string, at: RuleContext): Failure {
  const detail = cut(said, 100);
  switch (rule) {
    case "unloadable":
      return explainUnloadable(said, at.modules);
    case "no-export": {
      if (said.split(", ").includes(at.exportName)) {
        const cure = "Give it its value where it is declared, before it is exported.";
        return {
          reason: `${at.file} exports ${at.exportName}, but its value is undefined. ${cure}`,
        };
      }
      const others = detail && ` It exports only: ${detail}.`;
      const cure = `Check the spelling, and that the word "export" stands before it.`;
      return { reason: `${at.file} does not export ${at.exportName}.${others} ${cure}` };
    }
    case "not-callable":
      return {
        reason: `${at.exportName} should be a function or a class, but its type is ${detail}.`,
      };
    case "no-method":
      return { reason: `${at.exportName} has no method named ${detail}.` };
    case "too-large":
      return {
        reason: `The result is too large to check (over ${MAX_ENCODED_LENGTH / 1e6} MB, or nested too deeply).`,
      };
    case "never-settles":
      return { reason: NEVER_SETTLES };
    case "forbidden":
      return {
        reason: `Your code calls ${detail}, which is not allowed here.`,
        location: locate(stack, at.modules)[0],
      };
    case "tampered":
      return { reason: `Your code replaces the built-in ${detail}. Leave built-ins as they are.` };
    default:
      return TAMPERED;
  }
}

/** Follows the error for a missing file, which may well exist on the student's own machine. */
export function filesThatExist(dataFiles: string[]): string {
  if (dataFiles.length === 0) return ". This assignment gives your code no files to read.";
  const listed = dataFiles.slice(0, 5).join(", ") + (dataFiles.length > 5 ? ", …" : "");
  return `. Your code runs in /project, and is given only these files: ${listed}`;
}
