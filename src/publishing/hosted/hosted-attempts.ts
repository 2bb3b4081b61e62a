// The limit on attempts at Gradescope. It lists every earlier submission's time and score, but the
// results of the latest alone. So each result carries forward which attempts did not count.
import { plural } from "../../base/text/plural.js";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

export type AttemptFate = "counted" | "refused" | "fault";

/** In a result's `extra_data`. The lists hold the times of earlier attempts, in milliseconds. */
interface AttemptRecord {
  formatVersion: 1;
  outcome: AttemptFate;
  refused: number[];
  faults: number[];
}

interface EarlierSubmission {
  submission_time: string;
  score?: number | string | null;
  autograder_error?: boolean;
  results?: { tests?: object[]; extra_data?: { gradebox?: AttemptRecord } } | null;
}

/** What the limit needs of submission_metadata.json. */
export interface SubmissionMetadata {
  created_at: string;
  previous_submissions?: EarlierSubmission[] | null;
}

export function ledgerData(
  outcome: AttemptFate,
  refused: number[] = [],
  faults: number[] = [],
): object {
  return { gradebox: { formatVersion: 1, outcome, refused, faults } satisfies AttemptRecord };
}

/** One attempt among a student's others. It goes by the time of handing in, so a rerun agrees. */
export class HostedAttempt {
  readonly isRefused: boolean;
  /** The last counted score, with its tests where Gradescope still has them. */
  readonly kept: { score: number; tests?: object[] } | undefined;
  readonly #time: number;
  readonly #refused: number[] = [];
  readonly #faults: number[] = [];
  readonly #counted: number[] = [];

  constructor(
    private readonly metadata: SubmissionMetadata,
    private readonly limit: number,
  ) {
    this.#time = Date.parse(metadata.created_at);
    if (Number.isNaN(this.#time)) throw new Error("It has no time in created_at.");
    const all = (metadata.previous_submissions ?? []).map((submission) => ({
      ...submission,
      time: Date.parse(submission.submission_time),
      ledger: submission.results?.extra_data?.gradebox,
    }));
    const earlier = all.filter(({ time }) => time < this.#time).sort((a, b) => a.time - b.time);
    const faults = new Set(all.flatMap(({ ledger }) => ledger?.faults ?? []));
    const refused = new Set(all.flatMap(({ ledger }) => ledger?.refused ?? []));
    let score: number | undefined;
    for (const { time, ledger, ...submission } of earlier) {
      const hasScore = !Number.isNaN(Number.parseFloat(String(submission.score)));
      if (submission.autograder_error || !hasScore) continue;
      if (ledger?.outcome === "fault" || faults.has(time)) {
        this.#faults.push(time);
        continue;
      }
      // A refusal repeats the score before it, and can be worked out again if its record is lost.
      score = Number(submission.score);
      const wasRefused = ledger
        ? ledger.outcome === "refused"
        : refused.has(time) || this.#isFull(time);
      (wasRefused ? this.#refused : this.#counted).push(time);
    }
    this.isRefused = this.#isFull(this.#time);
    const latest = earlier.at(-1);
    const tests = Number(latest?.score) === score ? latest?.results?.tests : undefined;
    this.kept = score === undefined ? undefined : { score, tests };
  }

  /** The `extra_data` of this attempt's result. */
  record(outcome: AttemptFate): object {
    return ledgerData(outcome, this.#refused, this.#faults);
  }

  /** Tells the student where they stand. */
  describe(outcome: AttemptFate): string {
    const allowed = `${plural(this.limit, "attempt")} in 24 hours`;
    const stands = this.kept ? " The score and results of your last counted attempt stand." : "";
    if (outcome === "fault") return `This attempt does not count towards your ${allowed}.${stands}`;
    const used = [
      ...this.#countedBefore(this.#time),
      ...(outcome === "counted" ? [this.#time] : []),
    ];
    const next =
      used.length < this.limit ? "" : ` ${this.#nextAllowed(used.at(-this.limit)! + DAY)}`;
    if (outcome === "counted") return `You have used ${used.length} of your ${allowed}.${next}`;
    return `This attempt was not graded, as you have used your ${allowed}.${stands}${next}`;
  }

  #countedBefore(time: number): number[] {
    return this.#counted.filter((counted) => time - counted < DAY);
  }

  #isFull(time: number): boolean {
    return this.#countedBefore(time).length >= this.limit;
  }

  /** Gradescope's offset need not be the student's, so the wait is given too. */
  #nextAllowed(time: number): string {
    const [zone = "", hours = 0, minutes = 0] =
      /([+-]\d\d):?(\d\d)$/.exec(this.metadata.created_at) ?? [];
    const offset =
      (Number(hours) * 60 + (zone.startsWith("-") ? -1 : 1) * Number(minutes)) * MINUTE;
    const clock = new Date(Math.ceil(time / MINUTE) * MINUTE + offset).toISOString();
    const wait = Math.ceil((time - this.#time) / MINUTE);
    const span = `${plural(Math.floor(wait / 60), "hour")} and ${plural(wait % 60, "minute")}`;
    return `Your next is allowed from ${clock.slice(0, 16).replace("T", " ")} UTC${zone}, which is ${span} after this one.`;
  }
}
