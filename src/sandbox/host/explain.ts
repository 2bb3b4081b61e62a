// Turns what happened in an isolate into a failure: its cause and its words.
import type { Cause, Failure, Location } from "../../base/failure.js";
import { missingBehind } from "../../base/node/missing.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import { shorten } from "../../base/text/shorten.js";
import type { CodeModule, ModuleId, Modules } from "../../source/bundle/modules.js";
import { locateFrame } from "../../source/bundle/places.js";
import { writtenNames } from "../../source/bundle/renamed.js";
import { syntaxFailure } from "../../source/bundle/unloadable.js";
import type { SandboxRule } from "../guest/protocol.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import type { ErrorLabels } from "./error-labels.js";
import type { Thrown } from "./fault.js";

const MAX_MESSAGE = 300;
export const NEVER_SETTLES = "Your code waits for a promise that never settles.";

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

/** V8's message quotes the expressions that linking put in the place of imports and tests' globals. */
export function withoutLinking(message: string): string {
  return message
    .replace(/\(0 ?, (\$gb[\w$.]*)\)/g, "$1")
    .replace(/\$gb(\$[\d$]+|\.lent|\.test\.globals)\./g, "")
    .replace(/\$gb\.test\.\w+\(\.\.\.\)/g, "(…)")
    .replace(/\$gb\$default/g, "default");
}

/** V8's message quotes compiled code, in which a name that shadows another has a number. */
function asWritten(message: string, { file }: Location, modules: Modules): string {
  const origin = [...modules.keys()]
    .map((id) => originOf(id, modules))
    .find((each) => each?.path === file);
  if (!origin || !V8_ERRORS.quotesCode.test(message)) return message;
  const writtenAs = writtenNames(origin.text);
  return message.replace(/[\w$]+/g, (word) =>
    origin.javascript.includes(word) ? writtenAs(word) : word,
  );
}

export interface ThrowContext {
  modules: Modules;
  labels: ErrorLabels;
  /** The stack passes through a test file, which gets the blame if no line of the student's does. */
  isInTest?: boolean;
}

export function explainThrow(thrown: Thrown, stack: string, at: ThrowContext): Failure {
  const places = locate(stack, at.modules);
  if (V8_ERRORS.stackOverflow.test(thrown.message)) {
    // Which frame overflows varies from run to run, and the first line of the cycle does not.
    const [location] = places.slice(1).sort((a, b) => a.line - b.line);
    const reason = "Your code kept calling itself until the call stack ran out.";
    return { reason, cause: { kind: "stack-overflow" }, location };
  }
  const [location] = places;
  const failure = (cause: Cause, reason: string): Failure => ({ reason, cause, location });
  const unlinked = shorten(withoutLinking(thrown.message), MAX_MESSAGE);
  const text = location ? asWritten(unlinked, location, at.modules) : unlinked;
  const label = at.labels.causeOf(thrown.message);
  if (label) return failure(label, label.kind === "unsupported" ? text : withFullStop(text));

  const who = at.isInTest && !location ? "The test" : "Your code";
  const name = shorten(thrown.name, 60);
  const message = name === "" ? JSON.stringify(text) : `${name}: ${text}`;
  const threw = `${who} threw ${message}`;
  if (V8_ERRORS.bufferTooLarge.test(text))
    return failure(
      { kind: "overran", of: "call", limit: "memory" },
      `${who} ran out of memory: it asked for a buffer that is larger than the limit.`,
    );
  if (thrown.missingMethod)
    return failure({ kind: "missing-method", name: shorten(thrown.missingMethod, 100) }, threw);
  const missing = missingBehind(message);
  if (!missing) return failure({ kind: "threw", name, message }, threw);
  const { name: feature, advice } = missing;
  if (missing.isGlobal) {
    const reason = `${who} uses ${feature}, which does not exist in the sandbox. ${advice}`;
    return failure({ kind: "unsupported", feature }, reason);
  }
  const note = `If that is the built-in ${feature}, it is here only when Node 24 or later grades.`;
  return failure({ kind: "unsupported", feature, message }, `${threw}. ${note} ${advice}`);
}

function withFullStop(text: string): string {
  return text.replace(/\.?$/, ".");
}

export function explainExit(code: number, stack: string, modules: Modules): Failure {
  return {
    reason:
      `Your code calls process.exit(${code}), which would end the grader too. ` +
      "Return a value or throw an error instead.",
    cause: { kind: "exited", code },
    location: locate(stack, modules)[0],
  };
}

export function explainUnloadable(id: string, modules: Modules): Failure {
  const module = modules.get(id as ModuleId);
  if (module?.kind === "broken") return module.failure;
  if (module?.kind !== "unresolved") return TAMPERED;
  const { reason, specifier, location } = module;
  return {
    reason: withFullStop(reason),
    cause: { kind: "unresolved-import", specifier },
    location,
  };
}

/** For syntax that is newer than this Node, which the compiler could not write in an older way. */
export function explainSyntaxError(module: CodeModule, message: string, modules: Modules): Failure {
  const text = shorten(message.replace(/ \[[^[]*\]$/, ""), MAX_MESSAGE);
  return syntaxFailure(module.origin?.path ?? module.path, text, locate(message, modules)[0]);
}

export const TAMPERED: Failure = {
  reason: "Your code changed JavaScript's built-ins, so its answer could not be read.",
  cause: { kind: "seal" },
};

export interface RuleContext {
  modules: Modules;
  /** The student's file, and the export that is being checked. */
  file: string;
  exportName: string;
}

function explainNoExport(exportList: string, { file, exportName: name }: RuleContext): Failure {
  if (exportList.split(", ").includes(name)) {
    const cure = "Give it its value where it is declared, before it is exported.";
    const reason = `${file} exports ${name}, but its value is undefined. ${cure}`;
    return { reason, cause: { kind: "unusable-export", name, type: "undefined" } };
  }
  const listed = shorten(exportList, 100);
  const others = listed && ` It exports only: ${listed}.`;
  const cure = `Check the spelling, and that the word "export" stands before it.`;
  return {
    reason: `${file} does not export ${name}.${others} ${cure}`,
    cause: { kind: "missing-export", file, name, exports: listed ? listed.split(", ") : [] },
  };
}

export function explainRule(
  rule: SandboxRule,
  said: string,
  stack: string,
  at: RuleContext,
): Failure {
  const detail = shorten(said, 100);
  switch (rule) {
    case "unloadable":
      return explainUnloadable(said, at.modules);
    case "no-export":
      return explainNoExport(said, at);
    case "not-callable":
      return {
        reason: `${at.exportName} should be a function or a class, but its type is ${detail}.`,
        cause: { kind: "unusable-export", name: at.exportName, type: detail },
      };
    case "no-method":
      return {
        reason: `${at.exportName} has no method named ${detail}.`,
        cause: { kind: "missing-method", name: detail },
      };
    case "too-large":
      return {
        reason: `The result is too large to check (over ${MAX_ENCODED_LENGTH / 1e6} MB, or nested too deeply).`,
        cause: { kind: "result-too-large" },
      };
    case "never-settles":
      return { reason: NEVER_SETTLES, cause: { kind: "stuck" } };
    case "forbidden":
      return {
        reason: `Your code calls ${detail}, which is not allowed here.`,
        cause: { kind: "forbidden-call", name: detail },
        location: locate(stack, at.modules)[0],
      };
    case "tampered":
      return {
        reason: `Your code replaces the built-in ${detail}. Leave built-ins as they are.`,
        cause: { kind: "seal", member: detail },
      };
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
