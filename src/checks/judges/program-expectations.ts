// Holds one run of a whole program to what is expected of it.
import { WRONG_ANSWER, type Failure } from "../../base/failure.js";
import { PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { ProgramEnding, ProgramInput, ProgramOutput } from "../../sandbox/host/run-program.js";
import { compareText } from "./program-text.js";
import { objectionIn, type Judgement } from "./trial.js";

export interface ProgramExpectations {
  /** Spaces at the ends of lines, and empty lines at the end, don't count. */
  prints?: string | RegExp;
  printsError?: string | RegExp;
  /** 0, unless given. An error that the program does not catch ends it with 1. */
  exitCode?: number | "nonzero" | "any";
  /** The text of files when it has ended, by path. Null for one that must not be there. */
  writes?: Record<string, string | RegExp | null>;
  holds?(output: ProgramOutput): Judgement;
}

export type ProgramExample = ProgramInput & ProgramExpectations;

function wrongExit(
  { exitCode }: ProgramEnding,
  expected: ProgramExpectations["exitCode"],
): Failure | undefined {
  if (expected === "any" || (expected === "nonzero" ? exitCode !== 0 : exitCode === expected))
    return undefined;
  return {
    reason: "The program ended with the wrong exit code.",
    cause: WRONG_ANSWER,
    expected: expected === "nonzero" ? "any code but 0" : String(expected),
    actual: String(exitCode),
  };
}

function wrongFile(
  path: string,
  expected: string | RegExp | null,
  actual: string | null,
): Failure | undefined {
  if (expected !== null && actual !== null)
    return compareText(`The file ${path}`, expected, actual);
  if (expected === actual) return undefined;
  const what = expected === null ? "must leave no file" : "did not write";
  return { reason: `The program ${what} ${path}.`, cause: { kind: "wrong-answer", file: path } };
}

function wrongByRule(
  { uncaught, ...output }: ProgramEnding,
  { holds }: ProgramExample,
  isOurs: boolean,
): Failure | undefined {
  let judgement: Judgement;
  try {
    judgement = holds ? holds(output) : true;
  } catch (error) {
    // A rule that parses the output may throw on a student's. On the solution's it may not.
    if (isOurs) throw error;
    return { reason: "The output is not in the form that was asked for." };
  }
  const reason = objectionIn(judgement, "The output is wrong.");
  return reason ? { reason } : undefined;
}

/** `isOurs` says that it was the solution that ran. */
export function faultIn(
  ended: ProgramEnding,
  example: ProgramExample,
  isOurs: boolean,
): Failure | undefined {
  const { prints, printsError, exitCode = 0, writes = {} } = example;
  const { printed, errors, files, uncaught } = ended;
  if (uncaught && exitCode === 0) return uncaught.failure;
  const inOutput = compareText("The output", prints, printed);
  const failure =
    inOutput ??
    wrongExit(ended, exitCode) ??
    compareText("Standard error", printsError, errors) ??
    Object.entries(writes)
      .map(([path, text]) => wrongFile(path, text, files[path] ?? null))
      .find(Boolean) ??
    wrongByRule(ended, example, isOurs);
  if (!failure) return undefined;
  const shown = [inOutput ? "" : printed, errors && `(standard error) ${errors}`]
    .map((text) => text.slice(0, PRINT_LIMIT / 2).trimEnd())
    .filter(Boolean);
  return {
    ...failure,
    location: uncaught?.failure.location,
    printed: shown.join("\n") || undefined,
  };
}
