// Holds one sandbox's calls to the limits on CPU time, and finds the loop that passes them.
import { GuestCell, Tracing, type Sighting } from "../guest/protocol.js";
import { REPEATED_LOOP_SHARES } from "./limits.js";
import * as watch from "./watch.js";

/** `limit` is unknown for a call that ended an earlier worker. */
export type Overrun = { limit?: "time" | "memory" } &
  /** One call took too much time or memory. The loop is the one that it was in, if that is known. */
  (
    | { of: "call"; loop?: Sighting }
    /** All calls together took too long. They made this many draws, if they were draws. */
    | { of: "sandbox"; draws: number }
  );

/** How often each loop of a submission has run out of time in this job. */
export type KnownLoops = Map<string, number>;

export interface MeterOptions {
  /** Not 0, and the same each time the job is run, so that a death can be traced back to it. */
  key: number;
  callMs: number;
  sandboxMs: number;
  knownLoops: KnownLoops;
  /** Nobody will read a failure, so its loop need not be found. */
  isQuiet: boolean;
}

function keyOf([module, offset]: Sighting): string {
  return `${module} ${offset}`;
}

/** Of loops that all keep turning, the outermost is the endless one. The runtime's own rank last. */
function outermost(sightings: Sighting[]): Sighting | undefined {
  const isOurs = ([module]: Sighting): number => Number(module === "");
  return sightings.toSorted((a, b) => isOurs(a) - isOurs(b) || a[2] - b[2] || a[1] - b[1])[0];
}

export class Meter {
  overrun: Overrun | undefined;
  readonly #options: MeterOptions;
  readonly #fatalCall: number | null | undefined;
  readonly #callToTrace: number | null | undefined;
  #calls = 0;
  /** The draws that were made in the calls that have ended. */
  #draws = 0;
  /** A grader's callback may call into the sandbox again, as part of the call that is under way. */
  #depth = 0;
  /** The outermost loop of each of the guest's reports on this call, with the CPU time by then. */
  #reports: { loop: Sighting; ms: number }[] = [];

  constructor(options: MeterOptions) {
    this.#options = options;
    this.#fatalCall = watch.fatalCall(options.key);
    this.#callToTrace = watch.callToTrace(options.key);
  }

  /** Starts a call, which `stop` must end. It is not to be made if this returns false. */
  start(): boolean {
    if (this.#depth++ > 0) return !this.overrun;
    const call = ++this.#calls;
    if (this.#fatalCall === null) this.overrun = { of: "sandbox", limit: "time", draws: 0 };
    if (this.#fatalCall === call) this.overrun = { of: "call" };
    if (this.#reports.length > 0) this.#reports = [];
    watch.guestCells[GuestCell.Tracing] = this.#isTraced ? Tracing.Throughout : Tracing.Off;
    watch.enterSandbox(this.#options.key, call, this.#options.sandboxMs);
    return !this.overrun;
  }

  stop(): void {
    if (--this.#depth > 0) return;
    watch.leaveSandbox();
    this.#judge(this.#options.callMs);
    this.#draws += watch.guestCells[GuestCell.Draw]!;
    watch.guestCells[GuestCell.Draw] = 0;
  }

  /** Takes the guest's report of the loops that are running, and says whether to stop them. */
  mustHalt(sightings: Sighting[]): boolean {
    const loop = outermost(sightings);
    if (loop) this.#reports.push({ loop, ms: watch.callMs() });
    this.#judge(this.#limitNow());
    if (this.overrun) this.halt();
    return this.overrun !== undefined;
  }

  /** Makes every loop throw until the call ends. */
  halt(): void {
    watch.guestCells[GuestCell.Tracing] = Tracing.Halting;
  }

  noteOutOfMemory(): void {
    if (this.overrun) return;
    // Only a traced call reports its loops by count. Timed reports would not be repeatable here.
    const loop = this.#isTraced ? this.#reports.at(-1)?.loop : undefined;
    this.overrun = { of: "call", limit: "memory", loop };
    watch.noteOutOfMemory({ sandbox: this.#options.key, call: this.#calls }, this.#options.isQuiet);
  }

  get #isTraced(): boolean {
    return this.#calls === this.#callToTrace;
  }

  /** The loop that the call has been in for the latter half of its time. */
  #currentLoop(): Sighting | undefined {
    const since = watch.callMs() / 2;
    return outermost(this.#reports.filter(({ ms }) => ms >= since).map(({ loop }) => loop));
  }

  /** A loop that has used a call's whole time before is not given all of it again. */
  #limitNow(): number {
    const { callMs, knownLoops } = this.#options;
    const loop = knownLoops.size > 0 ? this.#currentLoop() : undefined;
    const times = (loop && knownLoops.get(keyOf(loop))) ?? 0;
    return times === 0 ? callMs : callMs * REPEATED_LOOP_SHARES[times === 1 ? 0 : 1];
  }

  #judge(limitMs: number): void {
    if (this.overrun) return;
    if (watch.callMs() > limitMs) {
      const { knownLoops } = this.#options;
      const loop = this.#currentLoop();
      if (loop) knownLoops.set(keyOf(loop), (knownLoops.get(keyOf(loop)) ?? 0) + 1);
      this.overrun = { of: "call", limit: "time", loop };
    } else if (watch.isOverdrawn()) {
      const draws = this.#draws + watch.guestCells[GuestCell.Draw]!;
      this.overrun = { of: "sandbox", limit: "time", draws };
    }
  }
}
