// Runs one of the student's files as `node file` would.
import type { LoadSettings } from "../guest/protocol.js";
import type { Connection } from "./connection.js";
import { TAMPERED } from "./explain.js";
import { StudentFault } from "./fault.js";
import { JUDGED_PRINT_LIMIT, PRINT_LIMIT } from "./limits.js";

export interface ProgramInput {
  /** What follows the file's name on the command line. */
  args?: string[];
  stdin?: string;
  /** Files in its working folder, as text by path, beside the assignment's `data`. */
  files?: Record<string, string>;
}

export interface ProgramRun extends ProgramInput {
  seed: number;
  /** The files to report when it has ended. With it, standard error is kept out of `printed`. */
  reads?: string[];
}

/** What a program did. */
export interface ProgramOutput {
  /** Its standard output. */
  printed: string;
  /** The start of its standard error. */
  errors: string;
  exitCode: number;
  /** The text of each file that the check names, or null where there is none. */
  files: Record<string, string | null>;
}

export interface ProgramEnding extends ProgramOutput {
  /** The error that it did not catch. As in Node, that ends it with 1. */
  uncaught?: StudentFault;
}

/** Closes `sandbox` afterwards. `data` holds the files that the program finds there, in base64. */
export function runProgramIn(
  sandbox: Connection,
  settings: LoadSettings,
  { args = [], stdin = "", reads, seed }: ProgramRun,
  data: Record<string, string>,
): ProgramEnding {
  try {
    sandbox.begin(seed, JUDGED_PRINT_LIMIT);
    sandbox.load({ ...settings, kind: "program", args, stdin, reads });
    // Only code that has meddled with promises can make the load end without an exit.
    throw sandbox.fault(TAMPERED, { kind: "broke" });
  } catch (error) {
    if (!(error instanceof StudentFault)) throw error;
    const { event } = error;
    const { printed, report } = sandbox;
    const { errors } = report;
    if (event.kind === "threw" && reads?.length) askForFiles(sandbox);
    const files = report.filesAt(reads ?? [], data);
    if (event.kind === "exited") return { printed, errors, exitCode: event.code, files };
    error.failure.printed = (printed + errors).slice(0, PRINT_LIMIT) || undefined;
    if (event.kind !== "threw") throw error;
    const withError = `${errors}${event.thrown.name}: ${event.thrown.message}\n`;
    return { printed, errors: withError, exitCode: 1, files, uncaught: error };
  } finally {
    sandbox.close();
  }
}

function askForFiles(sandbox: Connection): void {
  try {
    sandbox.send(["files"]);
  } catch (error) {
    // The program's first fault is the one that counts.
    if (!(error instanceof StudentFault)) throw error;
  }
}
