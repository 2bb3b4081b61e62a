// A cell is the part of one run that differs between the kinds of jail.
import { delimiter, join } from "node:path";
import type { ProcessSample } from "./processes.js";
import type { JailLimits, JailPlaces } from "./types.js";

export const MB = 2 ** 20;

export interface ShellCommand {
  line: string;
  env: Record<string, string>;
}

export interface Cell {
  /** The run's folder, as Gradebox reaches it. */
  folder: string;
  /** The id of the command's user and group, where that user is not Gradebox's own. */
  owner?: number;
  /** Starts the command. Gives its exit code once all of its processes have gone. */
  run(onOutput: (chunk: Buffer) => void): Promise<number>;
  processes(): ProcessSample[];
  diskBytes(): number;
  kill(): void;
  remove(): Promise<void>;
}

/** The run's folder as the command sees it, and the way to make a cell there. */
export interface CellPlan {
  folder: string;
  /** Variables that this kind of jail needs, among them the PATH that finds Node. */
  env: Record<string, string> & { PATH: string };
  open(command: ShellCommand): Promise<Cell>;
}

export function placesIn(folder: string): JailPlaces & { home: string; tmp: string } {
  return {
    project: join(folder, "project"),
    cache: join(folder, "cache"),
    report: join(folder, "report"),
    home: join(folder, "home"),
    tmp: join(folder, "tmp"),
  };
}

export function fixedEnvironment({ folder, env }: CellPlan): Record<string, string> {
  const { project, home, tmp } = placesIn(folder);
  return {
    TZ: "UTC",
    LANG: "C.UTF-8",
    CI: "true",
    NO_COLOR: "1",
    TERM: "dumb",
    HOME: home,
    TMPDIR: tmp,
    ...(process.platform === "win32" && { USERPROFILE: home, TEMP: tmp, TMP: tmp }),
    ...env,
    PATH: join(project, "node_modules", ".bin") + delimiter + env.PATH,
  };
}

/**
 * Lines for a POSIX shell that set the kernel's own limits. These are wider than the run's, and
 * protect the machine between two of the watchdog's looks, or while Gradebox is suspended.
 */
export function backstops(limits: JailLimits, canCountThreads: boolean): string {
  const threads = 16 * limits.processes + 256;
  const lines = [
    "ulimit -c 0",
    `ulimit -f ${Math.ceil((2 * Math.max(limits.diskMb, limits.outputMb) * MB) / 512)}`,
    `ulimit -d ${Math.ceil(2 * limits.memoryMb + 2_048) * 1_024}`,
    // The limit on threads is -u in bash and -p in dash.
    ...(canCountThreads ? [`ulimit -u ${threads} || ulimit -p ${threads}`] : []),
  ];
  return `{ ${lines.join("; ")}; } 2>/dev/null`;
}
