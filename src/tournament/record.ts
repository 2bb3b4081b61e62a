import type { Replay } from "../checks/games/replay.js";
import { mapMatches } from "../grading/workers/in-flight.js";
import type { Executor, MatchOutcome } from "../grading/workers/jobs.js";
import type { Competitor, PlayedGame } from "./types.js";

/** For a forfeit in a game that records only whole games. The page shows just its ending. */
export const NO_FRAMES: Replay = { frames: 0, data: null };

/** Plays a game again, and records it this time. */
export function recordGame(
  { seats, seed }: PlayedGame,
  entrants: readonly Competitor[],
  executor: Executor,
): Promise<MatchOutcome> {
  const [first, second] = [entrants[seats[0]]!.sources, entrants[seats[1]]!.sources];
  return executor.run({ kind: "match", seats: [first, second], seed, record: true });
}

export function endsAlike(ranked: MatchOutcome, replayed: MatchOutcome): boolean {
  const ending = ({ winner, moves, scores, forfeit }: MatchOutcome): string =>
    JSON.stringify(forfeit ? forfeit.seat : [winner, moves, scores]);
  return ending(ranked) === ending(replayed);
}

/**
 * Hands over each game's replay as it arrives, in any order, and keeps none. A game that leaves no
 * recording, or does not end as it was ranked, has no replay.
 */
export async function recordGames(
  games: readonly PlayedGame[],
  entrants: readonly Competitor[],
  executor: Executor,
  onRecorded: (game: PlayedGame, replay: Replay | undefined) => void,
): Promise<void> {
  await mapMatches(games, executor, async (game) => {
    const outcome = await recordGame(game, entrants, executor);
    onRecorded(game, endsAlike(game, outcome) ? outcome.replay : undefined);
  });
}
