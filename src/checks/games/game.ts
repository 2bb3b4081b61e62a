import type { Export } from "../../sandbox/host/subject.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { Facts } from "./facts.js";
import type { Replay } from "./replay.js";

export interface GameResult {
  /** The winning seat, or null for a draw. */
  winner: 0 | 1 | null;
  moves: number;
  /** The game's own measure for each seat, such as pieces left. */
  scores?: [number, number];
  /** What each seat's scouting report is made from. It is published, so it holds no code. */
  facts?: [Facts, Facts];
  /** Wanted only when `record` is set. */
  replay?: Replay;
}

export interface PlayOptions {
  seed: number;
  record: boolean;
  /**
   * Given when `record` is set. Call it before any player's code runs, with a function that returns
   * the replay up to that moment. A forfeited game is then recorded up to the fault.
   */
  recordSoFar?: (replaySoFar: () => Replay) => void;
}

/** A two-player game, which makes `gradebox tournament` work. */
export interface Game {
  /** The export that an entry must have. */
  player: Export;
  /**
   * Says that recording adds little time, and no call to a player. A tournament then records games
   * as it plays them, and need not play them again.
   */
  recordsQuickly?: boolean;
  /**
   * Referees one game, which must depend on the seed and the seats alone. A StudentFault that it
   * lets through, or throws with `seat.fault(…)`, forfeits the game for that seat.
   */
  play(seats: [Entrant, Entrant], options: PlayOptions): GameResult;
}
