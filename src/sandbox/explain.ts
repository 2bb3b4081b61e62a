// The one place that turns what happened in an isolate into words for a student.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { BundledModule } from "../bundle/bundle.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import type { Failure, Location } from "./failure.js";
import type { Thrown } from "./fault.js";
import type { Rule } from "./guest/protocol.js";
import { CALL_CPU_SECONDS, MEMORY_MB } from "./limits.js";

type Modules = Map<string, BundledModule>;

const MAX_MESSAGE = 300;

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function locationIn(file: string, text: string, line: number): Location {
  return { file, line, source: cut((text.split("\n")[line - 1] ?? "").trim(), 160) };
}

/** The places in the student's own files that a stack trace names, innermost first. */
function locate(stack: string, modules: Modules): Location[] {
  const frames = stack.matchAll(/((?:graded|student):[^\n]+?):(\d{1,7}):(\d{1,7})[)\]]?$/gm);
  return [...frames].slice(0, 10).flatMap(([, id, line, column]) => {
    const module = modules.get(id!);
    if (!module || !("code" in module) || !module.origin || Number(line) < 1) return [];
    const { path, text, map } = module.origin;
    const position = { line: Number(line), column: Math.max(0, Number(column) - 1) };
    const original = originalPositionFor(new TraceMap(map), position);
    return original.line === null ? [] : [locationIn(path, text, original.line)];
  });
}

export function explainThrow({ name, message }: Thrown, stack: string, modules: Modules): Failure {
  const places = locate(stack, modules);
  if (message.includes("Maximum call stack size exceeded")) {
    // Which frame overflows varies from run to run, and the first line of the cycle does not.
    const [location] = places.slice(1).sort((a, b) => a.line - b.line);
    return { reason: "Your code kept calling itself until the call stack ran out.", location };
  }
  const text = cut(message, MAX_MESSAGE).replace(/\bimport_\w+\./g, "");
  const global = name === "ReferenceError" ? /^(\w+) is not defined$/.exec(text)?.[1] : undefined;
  const location = places[0];
  if (global && (global in globalThis || /^(window|document|__dirname|__filename)$/.test(global))) {
    return { reason: `Your code uses ${global}, which does not exist in the sandbox.`, location };
  }
  if (text.startsWith("Cannot import ")) return { reason: `${text}.`, location };
  const what = name === "" ? JSON.stringify(text) : `${cut(name, 60)}: ${text}`;
  return { reason: `Your code threw ${what}`, location };
}

export function explainUnloadable(module: BundledModule | undefined): Failure {
  if (!module || "code" in module) return TAMPERED;
  if ("absent" in module) return { reason: module.absent };
  const { uncompilable, path, text } = module;
  return {
    reason: `${path} does not compile: ${uncompilable.text}`,
    location: uncompilable.line ? locationIn(path, text, uncompilable.line) : undefined,
  };
}

/** For the few errors that the compiler leaves to the engine, such as a bad regular expression. */
export function explainSyntaxError(id: string, message: string, modules: Modules): BundledModule {
  const module = modules.get(id);
  const origin = module && "code" in module ? module.origin : undefined;
  const text = cut(message.replace(/ \[[^[]*\]$/, ""), MAX_MESSAGE);
  const line = locate(message, modules)[0]?.line;
  return { uncompilable: { text, line }, path: origin?.path ?? id, text: origin?.text ?? "" };
}

export const TAMPERED: Failure = {
  reason: "Your code changed JavaScript's built-ins, so its answer could not be read.",
};

/** One wording for both limits, since either may be the first to stop the same endless loop. */
export const OVERRUN: Failure = {
  reason:
    `Your code ran out of time or memory (the limits are ${CALL_CPU_SECONDS} second of CPU for a call, ` +
    `and ${MEMORY_MB} MB). Look for a loop that never ends, or something that grows without end.`,
};

export function explainSlowness(seconds: number): Failure {
  return {
    reason: `Your code is too slow: its calls took over ${seconds} seconds of CPU time in all.`,
  };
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
      return explainUnloadable(at.modules.get(said));
    case "no-export": {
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
      return { reason: "Your code waits for a promise that never settles." };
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
