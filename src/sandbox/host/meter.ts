// Holds one sandbox's calls to the limits, and finds the loop that passes them.
import { deriveSeed } from "../../base/seeds.js";
import { GuestCell, Tracing, type Course, type Sighting } from "../guest/protocol.js";
import type { Limits } from "./limits.js";
import type { OverrunCount } from "./overruns.js";
import * as watch from "./watch.js";

export type Overrun =
  /** One call took too much. The loop that it was in, or else its stack, may be known. */
  | { of: "call"; limit: "time" | "memory"; loop?: Sighting; stack?: string }
  /** One call would have done so, as this loop was shown never to end. */
  | { of: "call"; limit: "stuck"; loop: Sighting; course: Course; numbers: number[] }
  /** All calls together took too long. They made this many draws, if they were draws. */
  | { of: "sandbox"; draws: number };

export interface MeterOptions {
  /** Not 0, and the same each time the job is run, so that a death can be traced back to it. */
  key: number;
  limits: Limits;
  sandboxMs: number;
  overruns: OverrunCount;
  /** Nobody will read a failure, so its loop need not be found. */
  isQuiet: boolean;
}

/** Of loops that all keep turning, the outermost is the endless one. The runtime's own rank last. */
function outermost(sightings: Sighting[]): Sighting | undefined {
  const isOurs = ([module]: Sighting): number => Number(module === "");
  return sightings.toSorted((a, b) => isOurs(a) - isOurs(b) || a[2] - b[2] || a[1] - b[1])[0];
}

export class Meter {
  overrun: Overrun | undefined;
  /** The time for the call that is under way, before it is shortened. */
  fullMs: number;
  /** Set while a graded file loads. That cannot hang twice, and packages need the time. */
  keepsFullTime = false;
  readonly #options: MeterOptions;
  #calls = 0;
  #isTraced = false;
  /** The draws that were made in the calls that have ended. */
  #draws = 0;
  /** A grader's callback may call into the sandbox again, as part of the call that is under way. */
  #depth = 0;
  /** The outermost loop of each of the guest's reports on this call, with the CPU time by then. */
  #reports: { loop: Sighting; ms: number }[] = [];

  constructor(options: MeterOptions) {
    this.#options = options;
    this.fullMs = options.limits.cpuSeconds * 1000;
  }

  get limitMs(): number {
    return this.keepsFullTime ? this.fullMs : this.fullMs / this.#options.overruns.divisor;
  }

  /** The wall time after which the engine is to interrupt the code, if it is to. */
  get patienceMs(): number | undefined {
    return this.#depth === 1 ? watch.patienceFor(this.limitMs) : undefined;
  }

  /** Starts a step of a test file. Its calls have the same numbers whatever steps came before. */
  beginStep(name: string): void {
    this.#calls = deriveSeed(0, name) % 2 ** 30;
    this.#options.overruns.begin(`${this.#options.key} ${name}`);
  }

  /** Gives what runs from now on this long, or the assignment's limit if that is longer. */
  allow(ms: number): void {
    if (this.#depth > 0) this.#judge();
    if (this.overrun) return this.halt();
    this.fullMs = Math.max(ms, this.#options.limits.cpuSeconds * 1000);
    if (this.#depth > 0) this.#startClock();
  }

  /** Starts a call, which `stop` must end. It is not to be made if this returns false. */
  start(): boolean {
    if (this.#depth++ > 0) return !this.overrun;
    const known = watch.knownOf(this.#options.key, ++this.#calls);
    this.#isTraced = known === "trace";
    if (known === "total") this.overrun = { of: "sandbox", draws: 0 };
    else if (known === "time" || known === "memory") this.#charge(known);
    watch.guestCells[GuestCell.Tracing] = this.#isTraced ? Tracing.Throughout : Tracing.Off;
    this.#startClock();
    return !this.overrun;
  }

  stop(): void {
    if (--this.#depth > 0) return;
    watch.leaveSandbox();
    this.#judge();
    this.#draws += watch.guestCells[GuestCell.Draw]!;
    watch.guestCells[GuestCell.Draw] = 0;
  }

  /** Takes the guest's report of the loops that are running, and says whether to stop them. */
  mustHalt(sightings: Sighting[]): boolean {
    const loop = outermost(sightings);
    if (loop) this.#reports.push({ loop, ms: watch.callMs() });
    this.#judge();
    if (this.overrun) this.halt();
    return this.overrun !== undefined;
  }

  /** Makes every loop throw until the call ends. */
  halt(): void {
    watch.guestCells[GuestCell.Tracing] = Tracing.Halting;
  }

  noteStuck(loop: Sighting, course: Course, numbers: number[]): void {
    this.overrun ??= { of: "call", limit: "stuck", loop, course, numbers };
    this.halt();
  }

  /** On a busy machine, the engine may have interrupted code that had CPU time left. */
  noteInterruption(stack: string, waitedMs: number): void {
    this.#judge(stack);
    if (!this.overrun) watch.dieOfHaste(waitedMs);
  }

  noteOutOfMemory(): void {
    if (this.overrun) return;
    // Only a traced call reports its loops by count. Timed reports would not be repeatable here.
    this.#charge("memory", this.#isTraced ? this.#reports.at(-1)?.loop : undefined);
    watch.noteOutOfMemory({ sandbox: this.#options.key, call: this.#calls }, this.#options.isQuiet);
  }

  #startClock(): void {
    const { key, sandboxMs, limits } = this.#options;
    if (this.#reports.length > 0) this.#reports = [];
    watch.enterSandbox(key, this.#calls, sandboxMs, this.limitMs, limits.memoryMb);
  }

  #charge(limit: "time" | "memory", loop?: Sighting, stack?: string): void {
    this.overrun = { of: "call", limit, loop, stack };
    this.#options.overruns.noteOverrun();
  }

  #judge(stack?: string): void {
    if (this.overrun) return;
    const ms = watch.callMs();
    if (ms > this.limitMs) {
      // The loop to blame is one that the call has been in for the latter half of its time.
      const late = this.#reports.filter((report) => report.ms >= ms / 2);
      this.#charge("time", outermost(late.map(({ loop }) => loop)), stack);
    } else if (watch.isOverdrawn()) {
      this.overrun = { of: "sandbox", draws: this.#draws + watch.guestCells[GuestCell.Draw]! };
    }
  }
}
