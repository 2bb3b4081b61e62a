// What the host tells the script in the jail, and what that script reports.
import crypto from "node:crypto";
import type {
  Problem,
  Runner,
  RunnerSettings,
} from "../../../../sandbox/guest/harness/protocol.js";

// These are taken at once, as a student's code could replace them and be given the secret.
const { createHash, createHmac } = crypto;

/** Gradebox's own folder in the project. */
export const OWN_FOLDER = ".gradebox-run";
export const PLAN_FILE = `${OWN_FOLDER}/plan.json`;
/** An empty script. The process that runs it starts the services. */
export const SERVICES_FILE = `${OWN_FOLDER}/services.cjs`;
/** This variable holds the `Entry`. It is removed before a student's code loads. */
export const ENTRY_VARIABLE = "GRADEBOX_ENTRY";

export interface Entry {
  secret: string;
  project: string;
  cache: string;
  report: string;
}

export interface Plan {
  runner: Runner | "junit";
  junit?: string;
  services: Record<number, string>;
  runSkipped: boolean;
  isSurvey: boolean;
  /** Steps come before the runner, so the files that it runs may be compiled copies. */
  hasSteps: boolean;
  files: string[];
  studentFiles: string[];
  secretFiles: string[];
  /** The digests of the instructor's code and snapshots. */
  digests: Record<string, string>;
  /** The keys of the tests and groups to pass over, by file. The key "" is the whole file. */
  skip: Record<string, string[]>;
  /** Mocha loads the files that it passes over, for their hooks, unless they are listed here. */
  unloadable: string[];
  /** The files without tests that mocha loads, and that every test may lean on. */
  helpers: string[];
  /** How many tests each file had with the solution. */
  testCounts: Record<string, number | undefined>;
  /** The folder of V8's code for the packages. */
  codeCache?: string;
}

export interface ResolvedConfig {
  configFiles: string[];
  setup: string[];
  settings: RunnerSettings;
  differences: string[];
}

export const SIGN_KINDS = [
  "built-in",
  "replaced",
  "used",
  "value",
  "file",
  "read",
  "swallowed",
  "canary",
  "report",
] as const;

/** Something that a forgery does. It counts only if the solution's run does not show it too. */
export interface Sign {
  what: (typeof SIGN_KINDS)[number];
  name: string;
  /** Tells two changes of one member apart. */
  variant?: string;
}

/**
 * A key is the place of a test or a group in its file, such as "2.0" for the first test of the
 * third group. A `step` is whatever runs next. If it never ends, the tests under its key fail.
 */
export type RunEvent =
  | { kind: "config"; config: ResolvedConfig }
  | {
      kind: "step";
      phase: "load" | "test" | "after";
      file: string;
      key: string;
      timeoutMs?: number;
    }
  | { kind: "test" | "focused"; file: string; key: string; titles: string[]; stack: string }
  | { kind: "end"; file: string; key: string; isSkipped?: boolean; problem?: Problem }
  | { kind: "failed"; phase: "load" | "after"; file: string; problem: Problem }
  | { kind: "closed"; file: string }
  | { kind: "print"; text: string }
  | { kind: "exit"; code: number; stack: string }
  | { kind: "service"; port: number; hasEnded: boolean; text: string }
  | ({ kind: "sign" } & Sign)
  | { kind: "stuck" }
  | { kind: "done" };

export function groupOf(key: string): string {
  return key.slice(0, Math.max(key.lastIndexOf("."), 0));
}

export function isUnder(key: string, group: string): boolean {
  return group === "" || key === group || key.startsWith(`${group}.`);
}

export function digestOf(content: string | Buffer): string {
  return createHash("sha1").update(content).digest("hex");
}

/** Any process in the jail can append to the report, so each of our lines begins with this. */
export function signer(secret: string, plan: string): (json: string) => string {
  const key = secret + digestOf(plan);
  return (json) => createHmac("sha256", key).update(json).digest("hex");
}

/** The one of `files` that `path` is, or of which it is a compiled copy in another folder. */
export function originalOf(path: string, files: string[]): string | undefined {
  if (files.includes(path)) return path;
  const partsOf = (each: string): string[] =>
    each
      .replace(/\.[cm]?[jt]sx?$/, "")
      .split("/")
      .reverse();
  const wanted = partsOf(path);
  const shared = files.map((file) => {
    const depth = partsOf(file).findIndex((part, at) => part !== wanted[at]);
    return depth < 0 ? file.split("/").length + 0.5 : depth;
  });
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return most > 0 && shared.indexOf(most) === shared.lastIndexOf(most)
    ? files[shared.indexOf(most)]
    : undefined;
}
