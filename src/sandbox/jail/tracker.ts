// Finds a run's processes among all of the machine's, where the run has no namespace.
import { spawnSync } from "node:child_process";
import { pidsIn, readOfProcess, sampleOf, type ProcessSample } from "./processes.js";

/** Text that stands in this file of /proc for each process of the run, and for no other. */
export interface Mark {
  file: "environ" | "status";
  text: string;
}

type Sighting = ProcessSample & { isMarked: boolean };

/** Starting `ps` costs far more than reading /proc. */
const PS_INTERVAL_MS = 500;
const MOST_LOOKS = 10_000;

export function userMark(id: number): Mark {
  return { file: "status", text: `Uid:\t${id}\t` };
}

export function hasMark(pid: number, { file, text }: Mark): boolean {
  return readOfProcess("/proc", pid, file).includes(text);
}

export class Tracker {
  readonly #group: number;
  readonly #mark: Mark;
  /** Processes that are known not to be the run's, and so are not read again. */
  #strangers = new Set<number>();
  #sawNewcomer = false;
  #lastPs = { time: -Infinity, sightings: [] as Sighting[] };

  constructor(group: number, mark: Mark) {
    this.#group = group;
    this.#mark = mark;
  }

  /** Those that bear the mark or are in the run's process group, and their descendants. */
  processes(): ProcessSample[] {
    const all = process.platform === "linux" ? this.#fromProc() : this.#fromPs();
    const found = new Set(all.filter(({ isMarked, group }) => isMarked || group === this.#group));
    for (const { pid } of found) for (const each of all) if (each.parent === pid) found.add(each);
    for (const each of all) if (!found.has(each)) this.#strangers.add(each.pid);
    return [...found];
  }

  /** The same from a new look at every process, since an id may have been used again. */
  freshProcesses(): ProcessSample[] {
    this.#strangers.clear();
    this.#lastPs.time = -Infinity;
    // A process that keeps forking and exiting is gone by the time that it is read.
    for (let look = 1; ; look++) {
      const found = this.processes();
      if (found.length > 0 || !this.#sawNewcomer || look === MOST_LOOKS) return found;
    }
  }

  #fromProc(): Sighting[] {
    // The newest come first, as they may be about to hand over to a child.
    const pids = pidsIn("/proc").reverse();
    this.#strangers = new Set(pids.filter((pid) => this.#strangers.has(pid)));
    const newcomers = pids.filter((pid) => !this.#strangers.has(pid));
    this.#sawNewcomer = newcomers.length > 0;
    return newcomers.flatMap((pid) => {
      const isMarked = hasMark(pid, this.#mark);
      const sample = sampleOf("/proc", pid);
      if (!sample) this.#strangers.add(pid);
      return sample ? { ...sample, isMarked } : [];
    });
  }

  #fromPs(): Sighting[] {
    if (performance.now() - this.#lastPs.time < PS_INTERVAL_MS) return this.#lastPs.sightings;
    // On macOS, -E adds each process's environment to its command.
    const args = ["-AEww", "-o", "pid=,ppid=,pgid=,rss=,stat=,command="];
    const { stdout } = spawnSync("/bin/ps", args, { encoding: "utf8", maxBuffer: 2 ** 28 });
    const rows = (stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+) +[^Z ].*/gm);
    const sightings = [...rows].map(([row, pid, parent, group, kb]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      residentBytes: Number(kb) * 1024,
      isMarked: row.includes(this.#mark.text),
    }));
    this.#lastPs = { time: performance.now(), sightings };
    return sightings;
  }
}
