import type { Sources } from "../../base/sources.js";
import type { Facts } from "../../checks/games/facts.js";
import type { Replay } from "../../checks/games/replay.js";
import type { Survey } from "../../checks/judges/check-set.js";
import type { FaultEvent } from "../../sandbox/host/fault.js";
import type { ChecksInput, ChecksOutput } from "../submission/run-checks.js";

export interface Forfeit {
  seat: 0 | 1;
  /** It may quote the entry, so it is for the author and the instructor alone. */
  reason: string;
  /** A forfeit on CPU or memory costs a second or more to repeat. */
  overran: boolean;
  /** Absent from an unplayed game, and from one that an earlier release stored. */
  kind?: FaultEvent["kind"];
  method?: string;
}

export interface MatchOutcome {
  /** The winning seat, or null for a draw. */
  winner: 0 | 1 | null;
  moves: number;
  /** The game's own measure for each seat, such as pieces left. */
  scores?: [number, number];
  forfeit?: Forfeit;
  facts?: [Facts, Facts];
  replay?: Replay;
  packedReplay?: string;
}

/** Every kind of work, as plain data in and out. The same input gives the same output. */
export interface JobKinds {
  checks: { input: ChecksInput; output: ChecksOutput };
  /** The solution's answers to the public checks that compare with it, for a student's kit. */
  record: { input: { sources: Sources }; output: Record<string, string> };
  /** The tests in a suite, or the faults for students' tests, as the solution shows them. */
  survey: { input: { id: string }; output: Survey };
  /** The ids of checks that pass whatever the solution answers, and so assert nothing. */
  probe: { input: { seed: number }; output: string[] };
  /** Loads an entry without playing, to learn whether it can enter a tournament. */
  admit: { input: { sources: Sources }; output: { problem: string | null } };
  /**
   * One game. Seat 0 moves first where that matters. Recording does not change the game.
   * "if-quick" asks for `packedReplay`, from a game that `recordsQuickly`.
   */
  match: {
    input: { seats: [Sources, Sources]; seed: number; record: boolean | "if-quick" };
    output: MatchOutcome;
  };
  /** One of the assignment's own tasks, on behalf of `play` or `simulate`. */
  task: { input: { name: string; submissions: Sources[]; input: unknown }; output: unknown };
}

export type JobKind = keyof JobKinds;
export type Job<Kind extends JobKind = JobKind> = {
  [Each in Kind]: { kind: Each } & JobKinds[Each]["input"];
}[Kind];
export type JobOutput<Kind extends JobKind> = JobKinds[Kind]["output"];

/** Runs one assignment's jobs, on this machine or through a queue. */
export interface Executor {
  /** How many jobs to keep in flight so that no worker waits. */
  readonly capacity: number;
  /** How many matches to hand over at once, if it chooses their order and their workers itself. */
  readonly matchesInView?: number;
  /** A student's fault is part of the output. It rejects, with a UserError, only for our own. */
  run<Kind extends JobKind>(job: Job<Kind> & { kind: Kind }): Promise<JobOutput<Kind>>;
  close(): Promise<void>;
}

/** All that grading needs of an executor. */
export interface ChecksExecutor extends Pick<Executor, "capacity" | "close"> {
  run(job: Job<"checks">): Promise<JobOutput<"checks">>;
}
