import type { FeaturedGame } from "./featured.js";
import type { Competitor, PlayedGame, Standing } from "./types.js";

/** The first of the games that score highest. Each later score breaks ties in those before it. */
function best(
  games: readonly PlayedGame[],
  ...scores: ((game: PlayedGame) => number)[]
): PlayedGame | undefined {
  const lead = (a: PlayedGame, b: PlayedGame): number =>
    scores.reduce((found, score) => found || score(a) - score(b), 0);
  return games.reduce((held, game) => (lead(game, held!) > 0 ? game : held), games[0]);
}

/** How far apart the sides ended. Where a game keeps no score, a short one counts as one-sided. */
function margin({ scores, moves }: PlayedGame): number {
  return scores ? Math.abs(scores[0] - scores[1]) : -moves;
}

/** For each entrant, the games that it has most to learn from. */
export function pickHighlights(
  entrants: readonly Competitor[],
  games: readonly PlayedGame[],
  standings: readonly Standing[],
): FeaturedGame[][] {
  const ratings = new Map(standings.map(({ id, rating }) => [id, rating]));
  const gamesOf = entrants.map((): PlayedGame[] => []);
  for (const game of games) {
    if (!game.unplayed) for (const entrant of game.seats) gamesOf[entrant]!.push(game);
  }
  // Each game costs as much to record as to play, so a tie goes to one that is wanted already.
  const wanted = new Set<PlayedGame>();
  const isWanted = (game: PlayedGame): number => Number(wanted.has(game));
  const picks = entrants.map((): FeaturedGame[] => []);
  const pick = (entrant: number, billing: string, game: PlayedGame | undefined): void => {
    if (!game) return;
    wanted.add(game);
    picks[entrant]!.push({ game, billing });
  };
  const hasWon = (entrant: number, { seats, winner }: PlayedGame): boolean =>
    winner !== null && seats[winner] === entrant;

  gamesOf.forEach((own, entrant) => {
    const rival = ({ seats }: PlayedGame): number =>
      ratings.get(entrants[seats[seats[0] === entrant ? 1 : 0]]!.id)!;
    const wins = own.filter((game) => !game.forfeit && hasWon(entrant, game));
    pick(entrant, "Best win", best(wins, rival, margin));
  });
  gamesOf.forEach((own, entrant) => {
    const lost = own.filter((game) => game.winner !== null && !hasWon(entrant, game));
    const losses = lost.filter((game) => !game.forfeit);
    const closest = best(losses, (game) => -margin(game), isWanted);
    const others = losses.filter((game) => game !== closest);
    pick(entrant, "Closest loss", closest);
    pick(entrant, "Heaviest loss", best(others, margin, isWanted));
    pick(
      entrant,
      "First forfeit",
      lost.find(({ forfeit }) => forfeit),
    );
  });
  gamesOf.forEach((own, entrant) => {
    const wins = own.filter((game) => hasWon(entrant, game));
    const draws = own.filter(({ winner }) => winner === null);
    if (picks[entrant]!.length === 0) pick(entrant, "A draw", best(draws, isWanted));
    if (wins.some(({ forfeit }) => !forfeit)) return;
    // An overrun takes its whole limit to record.
    const isQuick = ({ forfeit }: PlayedGame): number => Number(!forfeit!.overran);
    pick(entrant, "A win by forfeit", best(wins, isWanted, isQuick));
  });
  return picks;
}
