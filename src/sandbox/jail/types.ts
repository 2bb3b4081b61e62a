// A jail runs a command on a scratch copy of a project, as a real process of the operating system.

/**
 * What to do where the operating system can make no jail.
 * - "required" refuses, and names the cure.
 * - "if-possible" runs the command without one. It is for code that the user trusts.
 * - "other-user" is for a hosted container, where Gradebox is root and no jail can be made.
 */
export type JailPolicy = "required" | "if-possible" | "other-user";

/** Paths as the command sees them. */
export interface JailPlaces {
  /** The project's folder, which is the working folder. Bubblewrap gives every run the same path. */
  project: string;
  /** A folder that the command may write to, and that starts as a copy of the request's `cache`. */
  cache: string;
  /** A file to which the command may append lines for `onReport`. */
  report: string;
}

export interface JailLimits {
  /** Wall-clock time for the whole run. */
  seconds: number;
  /** Resident memory of all its processes together. */
  memoryMb: number;
  processes: number;
  /** What the command may add to the files that it was given. */
  diskMb: number;
  /** Standard output, standard error and the report file together. */
  outputMb: number;
}

export interface JailRequest {
  /** The project's files by path. The command may change them, and its changes are thrown away. */
  files: Record<string, string | Buffer>;
  /** Real folders to show read-only inside the project, by their path there, such as "node_modules". */
  packages: Record<string, string>;
  /** Real folders of Gradebox's own to show read-only, at their own paths. */
  tools: string[];
  /** A real folder. Only a run with `isKept`, which is never a student's, changes it. */
  cache?: { folder: string; isKept?: boolean };
  /** A line for the shell, which finds `node` and the project's own programs on its path. */
  command(places: JailPlaces): { line: string; env?: Record<string, string> };
  /** Files of the project to read when the command has ended. Together they may hold `outputMb`. */
  collect?: string[];
  limits: JailLimits;
  onReport?(line: string): void;
}

export interface JailEnding {
  /** Null if the run was stopped. */
  code: number | null;
  /** The limit that stopped the run, if one did. */
  overran?: keyof JailLimits;
  /** The start and the end of all that was printed. */
  output: string;
  /** The text of each file of `collect` that exists. */
  collected: Record<string, string>;
}

export interface JailedRun {
  readonly places: JailPlaces;
  /**
   * Settles once every process has gone, and every line of the report has been heard. It rejects
   * with a WorkerLost if the jail could not be made, or was ended from outside.
   */
  readonly ended: Promise<JailEnding>;
  /** The time that its processes have spent on a core, and waiting for one, where that is known. */
  usage(): { cpuSeconds: number; waitedSeconds: number } | undefined;
  stop(): void;
}

export interface Jail {
  readonly kind: "bubblewrap" | "sandbox-exec" | "other-user" | "none";
  /** False where runs share the machine's ports, so that only one may run at a time. */
  readonly hasOwnNetwork: boolean;
  start(request: JailRequest): JailedRun;
}
