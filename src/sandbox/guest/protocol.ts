import type { Look } from "../values/views.js";

/** What the host asks of the guest's one entry point. */
export const enum Operation {
  /** Hands over the function that leads to the host, and the memory of `GuestCell`. */
  Start,
  Define,
  Share,
  Request,
  Signal,
  /** Runs the next task while a promise is open. The answer is a number if there is no news. */
  Settle,
  /** Ends a load, and runs no student's code. The answer is 1 if the context is still sealed. */
  Unload,
}

/** The memory that every guest shares with the watchdog. Students' code cannot reach it. */
export const enum GuestCell {
  /** A `Tracing`. */
  Tracing,
  /** Counts the draws within one call, each of which has the limit of a call. */
  Draw,
  /** Counts the stretches in which a large result is written out. Each has that limit too. */
  Stretch,
  /** The message of a signal that comes with no arguments, which saves a fifth of a call's cost. */
  Message,
  Count,
}

export const enum Tracing {
  Off,
  /** Set by the watchdog while a call lasts: the guest is to say which loops are running. */
  Asked,
  On,
  /** Set by the host for a call that ran out of memory before: report by count, not by time. */
  Throughout,
  /** The call is over its limit, and every loop throws. */
  Halting,
}

/** Which of the student's values stay in the guest, where the host uses them by handle. */
export const enum Holding {
  Nothing,
  /** Functions and iterators, of which a copy is no use. */
  Functions,
  /** All that has methods or getters too. */
  Everything,
}

export const SUBJECT_HANDLE = 0;
export type HandleKind =
  "function" | "iterator" | "Object" | "Array" | "Error" | "Map" | "Set" | "Date";

/** A member's name, or that of a well-known symbol, as in `["iterator"]`. */
export type Key = string | [symbol: string];

/** One of the grader's functions. It is sent `arity` arguments at most, and `this` if it uses that. */
export interface CallbackShape {
  id: number;
  name: string;
  length: number;
  arity: number;
  usesThis: boolean;
}

/** A member of one of the grader's objects. An accessor's value is its getter. */
export type LentMember = [Key, "field" | "method" | "accessor", value: unknown, setter?: unknown];

export const enum CallbackEnding {
  Returned,
  Threw,
  /** The value is the error's name, message and fields. */
  ThrewError,
  /** It let through what the student's code threw at it. */
  PassedOn,
}

export type CallbackEnd = [CallbackEnding, isPromise: boolean, value: unknown];

export type AdapterName = [module: string, name: string];

export interface LoadSettings {
  entry: string;
  holding: Holding;
  /** For each provided module by id, the exports that get other values. */
  constants: Record<string, Record<string, unknown>>;
  /** By id, the provided modules whose exports an adapter replaces. */
  providedThrough: Record<string, AdapterName>;
  /** Functions of the solution that stand in for the student's own. */
  lent: { module: string; name: string }[];
  hideSource: boolean;
  forbidden: string[];
  printStyle: PrintStyle;
}

/** One export of the entry becomes the subject. */
export interface ExportLoad extends LoadSettings {
  kind: "export";
  exportName: string;
  /** A default export under any name will do, as nothing else in the file is graded. */
  isOnlyExport: boolean;
  adapter: AdapterName | null;
}

/** The entry runs as a whole program, until it exits or has nothing left to do. */
export interface ProgramLoad extends LoadSettings {
  kind: "program";
  args: string[];
  stdin: string;
  /** Keeps standard error apart from the output, and reports these files' text at the exit. */
  reads?: string[];
}

/** For "harness", the entry is the test harness, which is handed `HarnessTools` and gives the subject. */
export type LoadRequest = ExportLoad | ProgramLoad | (LoadSettings & { kind: "harness" });

/** Whether `console` writes an object as Node does, or as a failure shows it. */
export type PrintStyle = "node" | "show";

export type MemberRequest =
  | ["keys", object: unknown]
  | ["has" | "owns" | "delete", object: unknown, Key]
  | ["write", object: unknown, Key, value: unknown]
  | ["instanceof", type: unknown, value: unknown];

/** It travels encoded. A `handle` is a number that an earlier reply gave. */
export type Request =
  | MemberRequest
  | ["load", LoadRequest]
  | ["begin", seed: number | null, printLimit: number]
  | ["call", args: unknown[], reportArguments: boolean]
  | ["construct", args: unknown[]]
  | ["method", args: unknown[], handle: number, Key]
  /** With `namesMethods`, a method is not sent, and the reply's arguments are `true`. */
  | ["read", handle: number, Key, namesMethods: boolean]
  | ["subject"]
  | ["apply", callable: unknown, receiver: unknown, args: unknown[]]
  | ["new", type: unknown, args: unknown[]]
  | ["content", handle: number]
  | ["wait", milliseconds: number]
  | ["look", Look]
  | ["tally", encodedArgs: string, draws: number]
  | ["connect", args: unknown[]]
  /** Has a whole program's files reported, after it has ended with an error. */
  | ["files"]
  | ["audit"];

/** What the guest asks of the host. The content is text, and so is the answer. */
export type Question =
  /** Of a module's id. The answer is a `ModuleAnswer`, as JSON. */
  | "module"
  /** Of a list of `Sighting` after a 0, as JSON. The answer is "halt", or empty. */
  | "loops"
  /** Says that a loop never ends: its `Course`, its offset, its named numbers and its module, with spaces between. */
  | "stuck"
  /** The test harness says that a test or a hook begins, and gives its timeout in milliseconds. */
  | "timeout"
  /** Of a callback's id, `this` and the arguments. The answer is a `CallbackEnd`, or empty. */
  | "callback"
  /** Says which top-level statement a traced module has reached: its offset, a space and the id. */
  | "statement"
  /** Says what an error of the sandbox's means: an `ErrorLabel`, a name and the message, split by NULs. */
  | "label"
  /** The test harness says what code has met: a `Notice`, split by NULs. */
  | "notice"
  /** Hands over what was printed so far. */
  | "printed"
  /** Hands over a piece of standard error. */
  | "errors"
  /** Says what became of a file of `reads`: its index and, on further lines, any text that it has. */
  | "file"
  /** The answer lists the paths of the assignment's data files, as JSON. */
  | "data files"
  /** Of one such path. The answer is the file's bytes in base64. */
  | "data"
  /** The same, with the file's text for an answer. */
  | "data text"
  /** Says that the program has ended, with its exit code and, on further lines, the stack. */
  | "exit";

export type ErrorLabel = "unsupported" | "unresolved-import";

/** A loop that is running, and how deep in the call stack. The runtime's own have no module. */
export type Sighting = [module: string, offset: number, depth: number];

/** The variables that decide a stuck loop stand still, go round in a circle, or move away from its end. */
export type Course = "still" | "circle" | "runaway";

export type ModuleAnswer =
  | (ModuleLinks & {
      kind: "code";
      slot: number;
      path: string;
      isAsync: boolean;
      isModule: boolean;
      changingExports: string[];
    })
  | (ModuleLinks & { kind: "overlay"; exportNames: string[] })
  | { kind: "broken" }
  | { kind: "unresolved"; reason: string };

interface ModuleLinks {
  links: Record<string, string>;
  imports: string[];
}

/** The first item of a reply. Its content, what was printed, and the arguments follow. */
export const enum Status {
  /** The content is the encoded result. */
  Returned,
  /** The content is the error's name, message and stack, and an adapter's `missingMethod`. */
  Threw,
  /** A promise is open, and `Settle` asks again. */
  Pending,
  /** The content is a rule's name and a detail. */
  BrokenRule,
}

export type SandboxRule =
  | "unloadable"
  | "no-export"
  | "not-callable"
  | "no-method"
  | "too-large"
  | "never-settles"
  | "forbidden"
  | "tampered";
