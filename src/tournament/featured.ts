import type { Replay } from "../games/replay.js";
import type { Executor } from "../work/jobs.js";
import { recordGames } from "./record.js";
import type { Competitor, PlayedGame, Standing } from "./types.js";

const MOST_FEATURED = 10;
const REPLAY_BUDGET_BYTES = 5_000_000;

export interface Choice {
  game: PlayedGame;
  /** Why it is worth watching. */
  billing: string;
}

export interface Featured extends Choice {
  replay: Replay;
}

/** The games most worth watching, best first. Whatever is left shows leaders not yet seen. */
export function pickFeatured(
  entrants: readonly Competitor[],
  games: readonly PlayedGame[],
  byRating: readonly Standing[],
): Choice[] {
  // The class has come to see its own, so landmarks count as last.
  const standings = byRating.toSorted((a, b) => Number(!!a.landmark) - Number(!!b.landmark));
  const places = new Map(standings.map(({ id }, place) => [id, place]));
  const placeOf = (entrant: number): number => places.get(entrants[entrant]!.id)!;
  const facts = games
    .filter((game) => !game.forfeit)
    .map((game) => {
      const [a, b] = game.seats.map(placeOf) as [number, number];
      const [winner, loser] = game.winner === 1 ? [b, a] : [a, b];
      const upset = standings[loser]!.rating - standings[winner]!.rating;
      const margin = game.scores ? Math.abs(game.scores[0] - game.scores[1]) : undefined;
      return { game, winner, loser, upset, margin, decided: game.winner !== null, depth: a + b };
    })
    .sort(
      (a, b) => a.depth - b.depth || Number(b.decided) - Number(a.decided) || a.upset - b.upset,
    );
  const decided = facts.filter((fact) => fact.decided);
  const scored = decided.filter(({ margin }) => margin !== undefined);

  const picks: Choice[] = [];
  const seen = new Set<number>();
  const feature = (billing: string, candidates: typeof facts): void => {
    const fact = candidates.find(({ game }) => !picks.some((pick) => pick.game === game));
    if (!fact) return;
    picks.push({ game: fact.game, billing });
    seen.add(fact.winner).add(fact.loser);
  };
  const upsets = decided.filter(({ upset }) => upset > 0).sort((a, b) => b.upset - a.upset);
  const leaderLosses = decided.filter(({ loser }) => loser === 0);
  feature("Top of the table", facts);
  feature("Biggest upset", upsets.slice(0, 1));
  feature("The leader beaten", leaderLosses);
  feature(
    "Closest finish",
    scored.toSorted((a, b) => a.margin! - b.margin!),
  );
  for (const [place, { rank }] of standings.entries()) {
    if (rank === null || picks.length === MOST_FEATURED) break;
    if (seen.has(place)) continue;
    feature(
      `Best win of rank ${rank}`,
      decided.filter(({ winner }) => winner === place),
    );
  }
  return picks;
}

/** Records the picks, and keeps those that end as they were ranked and fit in the page. */
export async function recordFeatured(
  picks: readonly Choice[],
  entrants: readonly Competitor[],
  executor: Executor,
  budget = REPLAY_BUDGET_BYTES,
): Promise<Featured[]> {
  const replays = new Map<PlayedGame, Replay | undefined>();
  const games = picks.map(({ game }) => game);
  await recordGames(games, entrants, executor, (game, replay) => replays.set(game, replay));
  return picks.flatMap((pick) => {
    const replay = replays.get(pick.game);
    if (!replay) return [];
    const bytes = Buffer.byteLength(JSON.stringify(replay));
    if (bytes > budget) return [];
    budget -= bytes;
    return [{ ...pick, replay }];
  });
}
