import type { Competitor, PlayedGame, Standing } from "./types.js";

const MOST_FEATURED = 10;
const REPLAY_BUDGET_BYTES = 5_000_000;

export interface FeaturedGame {
  game: PlayedGame;
  /** Why it is worth watching. */
  billing: string;
}

/** The games most worth watching, best first. Spare places go to leaders who are in none yet. */
export function pickFeatured(
  entrants: readonly Competitor[],
  games: readonly PlayedGame[],
  byRating: readonly Standing[],
): FeaturedGame[] {
  // The class wants to watch its own entries, so landmarks count as last.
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

  const picks: FeaturedGame[] = [];
  const seen = new Set<number>();
  const feature = (billing: string, candidates: typeof facts): void => {
    const fact = candidates.find(({ game }) => !picks.some((pick) => pick.game === game));
    if (!fact) return;
    picks.push({ game: fact.game, billing });
    seen.add(fact.winner).add(fact.loser);
  };
  const upsets = decided.filter(({ upset }) => upset > 0).sort((a, b) => b.upset - a.upset);
  const leaderLosses = decided.filter(({ loser }) => loser === 0);
  // The page opens on this game, so the leader is in it, even if all its opponents forfeited.
  feature(
    "Top of the table",
    facts.filter(({ winner, loser }) => winner === 0 || loser === 0),
  );
  const anyOfLeader = games.find(({ seats }) => seats.map(placeOf).includes(0));
  if (picks.length === 0 && anyOfLeader) picks.push({ game: anyOfLeader, billing: "The leader" });
  feature("Biggest upset", upsets.slice(0, 1));
  feature("The leader beaten", leaderLosses);
  const narrowest = scored.reduce((least, { margin }) => Math.min(least, margin!), Infinity);
  feature(
    "Closest finish",
    scored.filter(({ margin }) => margin === narrowest),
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

/** The picks that fit in one page. A game that has no size has no replay. */
export function withinBudget(
  picks: readonly FeaturedGame[],
  bytesOf: (game: PlayedGame) => number | undefined,
  budget = REPLAY_BUDGET_BYTES,
): FeaturedGame[] {
  return picks.filter(({ game }) => {
    const bytes = bytesOf(game) ?? Infinity;
    if (bytes > budget) return false;
    budget -= bytes;
    return true;
  });
}
