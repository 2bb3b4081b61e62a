/** A line of a student's own file. */
export interface Location {
  /** A path in the student's own submission. */
  file: string;
  line: number;
  /** The text of that line. */
  source: string;
}

/** One remark of TypeScript's or ESLint's on a student's file. */
export interface Finding {
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
  /** Such as "TS2322" or "eqeqeq". */
  rule: string;
  message: string;
  /** The text of the line. */
  source: string;
  /** A warning costs nothing. */
  severity: "error" | "warning";
}

/**
 * Why a check failed, as data. Code decides by this, and never by the words of `reason`.
 * A `message` quotes V8, the compiler, a test library or the student's own error.
 */
export type Cause =
  /** The code ran to its end, and a judge found its result, output, odds or strength wrong. */
  | { kind: "wrong-answer"; file?: string }
  | { kind: "assertion"; message: string }
  /** `message` begins with the error's name, as in "TypeError: …". `name` is "" for a non-Error. */
  | { kind: "threw"; name: string; message: string }
  | { kind: "stack-overflow" }
  | { kind: "exited"; code: number }
  /** The code was shown never to end, as when it waits for a promise that nothing can settle. */
  | { kind: "stuck" }
  /** A loop was shown never to end, since nothing that decides its course can change. */
  | { kind: "endless-loop" }
  | { kind: "syntax-error"; file: string; message: string }
  /** `problem` is why a file that was handed in could not be taken. */
  | { kind: "missing-file"; file: string; problem?: string }
  | { kind: "missing-export"; file: string; name: string; exports: string[] }
  /** The export is undefined, or it cannot be called. */
  | { kind: "unusable-export"; name: string; type: string }
  | { kind: "missing-method"; name: string }
  | { kind: "forbidden-call"; name: string }
  /** The failure's `findings` list the errors, each with its rule. */
  | { kind: "type-errors" | "lint-errors" }
  /** TypeScript or ESLint had no code of the student's own to look at, or could not finish. */
  | { kind: "nothing-to-analyse" | "analysis-unfinished" }
  // The remaining kinds may be the isolate's doing: under Node, the same code might pass.
  /** The isolate lacks this global, function or snapshot. */
  | { kind: "unsupported"; feature: string; message?: string }
  /** The import names no file, no allowed package, and none of the isolate's modules of Node. */
  | { kind: "unresolved-import"; specifier: string }
  /** The code changed a built-in, or tried to. `message` is the error that followed in a test. */
  | { kind: "seal"; member?: string; message?: string }
  | { kind: "result-too-large" }
  /**
   * A limit stopped one call, the timers that a call waited for, or all of a sandbox's calls.
   * `limit` is absent for a jail's other limits, and from earlier releases. With `isShortened`, the
   * time was cut because of the submission's earlier overruns.
   */
  | {
      kind: "overran";
      of: "call" | "timers" | "sandbox";
      limit?: "time" | "memory";
      isShortened?: true;
    };

export const WRONG_ANSWER: Cause = { kind: "wrong-answer" };

/** Whether the code never ran, so that every check which needs it fails in the same way. */
export function isLoadFault(cause: Cause | undefined): boolean {
  return ["syntax-error", "missing-file", "missing-export", "unresolved-import"].includes(
    cause?.kind ?? "",
  );
}

/** A key that is equal for the failures of one student's that a single such fault brings about. */
export function loadFaultOf({ cause, location, calls, test }: Failure): string | undefined {
  // An error that is thrown outside any call or test comes from the top of a file.
  const isAtTop = cause?.kind === "threw" && location && !calls && !test?.name;
  return isLoadFault(cause) || isAtTop ? JSON.stringify([cause, location]) : undefined;
}

/** The words that a cause quotes from V8, the compiler, a test library or the student, or "". */
export function quotedIn(cause: Cause | undefined): string {
  return (cause as { message?: string } | undefined)?.message ?? "";
}

/** Something that may have made a test fail in the isolate, and that would not under Node. */
export interface Suspect {
  /** The isolate lacks it, or else it is the seal, a limit or another of the isolate's own rules. */
  kind: "lacks" | "limit";
  /** In a few words, such as "node:zlib" or "the file src/a.js". */
  what: string;
}

/** Lines for a fixed-width font, such as a board, or several such pictures to stand side by side. */
export type Drawing = string | string[];

/** What went wrong, in the order a student reads it. All of it may hold a student's own text. */
export interface Failure {
  reason: string;
  /** Absent where no kind fits, as when a grader words the failure, and from earlier releases. */
  cause?: Cause;
  /** What the code met before a test failed. Ask `isolateMayBeToBlame`, which also weighs the cause. */
  suspect?: Suspect;
  /** The smallest sequence of calls that shows it, one to a line. */
  calls?: string[];
  expected?: string;
  actual?: string;
  /** Lines that start with "- " (expected only), "+ " (actual only) or two spaces. */
  diff?: string;
  /** What TypeScript or ESLint found, each at its line. */
  findings?: Finding[];
  drawing?: Drawing;
  location?: Location;
  /** The student's function that a failed assertion is about. `source` holds its first lines. */
  called?: Location & { name: string };
  /** The test that failed, by its name, and the line of the test file at which it did. */
  test?: Location & { name: string };
  hint?: string;
  /** In the file that failed. They are there to help, and the check does not mark them. */
  typeErrors?: Finding[];
  printed?: string;
  /** The command that repeats it. */
  repeat?: string;
}
