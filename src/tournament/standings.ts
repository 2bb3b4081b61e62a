import type { TournamentPlan, Played } from "./play.js";
import { rate } from "./ratings/rate.js";
import { scheduleKind } from "./schedule/choose.js";
import type { Absentee, Competitor, PlayedGame, Standing, TournamentResult } from "./types.js";

/** A lead in wins, in standard deviations of a fair coin's tosses. Eight to none is just enough. */
const DECISIVE_LEAD = 2.8;

/** How many of the sorted `values` are greater than `limit`. */
function countAbove(values: Float64Array, limit: number): number {
  let [from, to] = [0, values.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (values[middle]! > limit) to = middle;
    else from = middle + 1;
  }
  return values.length - from;
}

function assignRanks(students: Standing[]): void {
  const sorted = (field: "rating" | "low" | "high"): Float64Array =>
    Float64Array.from(students, (student) => student[field]).sort();
  const [ratings, lows, highs] = [sorted("rating"), sorted("low"), sorted("high")];
  for (const student of students) {
    student.rank = 1 + countAbove(ratings, student.rating);
    student.rankRange = [1 + countAbove(lows, student.high), countAbove(highs, student.low - 1)];
  }
}

/** An entrant that clearly beat another ranks above it, even if their rating intervals overlap. */
function narrowByHeadToHead(standings: Standing[], games: readonly PlayedGame[]): void {
  const size = standings.length;
  const wins = new Map<number, number>();
  for (const { seats, winner, forfeit } of games) {
    if (winner === null || forfeit) continue;
    const pair = seats[winner] * size + seats[1 - winner]!;
    wins.set(pair, (wins.get(pair) ?? 0) + 1);
  }
  for (const [pair, won] of wins) {
    const [winner, loser] = [Math.floor(pair / size), pair % size];
    const lost = wins.get(loser * size + winner) ?? 0;
    const [upper, lower] = [standings[winner]!, standings[loser]!];
    const overlapping = upper.rating > lower.rating && upper.low <= lower.high;
    if (!overlapping || !upper.rankRange || !lower.rankRange) continue;
    if (won - lost < DECISIVE_LEAD * Math.sqrt(won + lost)) continue;
    upper.rankRange[1]--;
    lower.rankRange[0]++;
  }
}

/** Each entrant's rating, rank and record, highest rating first. */
export function standingsOf(
  entrants: readonly Competitor[],
  { games, withdrawn }: Played,
): Standing[] {
  const ratings = rate(entrants.length, games);
  const standings = entrants.map(({ sources, ...who }, entrant): Standing => {
    const record = { wins: 0, losses: 0, draws: 0, forfeits: 0, withdrawn: withdrawn.has(entrant) };
    return { ...who, rank: null, rankRange: null, ...ratings[entrant]!, ...record };
  });
  for (const { seats, winner, forfeit } of games) {
    seats.forEach((entrant, seat) => {
      const standing = standings[entrant]!;
      standing[winner === null ? "draws" : winner === seat ? "wins" : "losses"]++;
      if (forfeit?.seat === seat) standing.forfeits++;
    });
  }
  assignRanks(standings.filter(({ landmark }) => !landmark));
  narrowByHeadToHead(standings, games);
  return standings.sort((a, b) => b.rating - a.rating);
}

export function resultOf(
  assignment: string,
  { entrants, gamesEach, seed }: TournamentPlan,
  played: Played,
  notEntered: Absentee[],
): TournamentResult {
  const forfeits = played.games.flatMap(({ seats, seed, forfeit, unplayed }) => {
    if (!forfeit || unplayed) return [];
    const idAt = (seat: number): string => entrants[seats[seat]!]!.id;
    return [
      { id: idAt(forfeit.seat), opponent: idAt(1 - forfeit.seat), seed, reason: forfeit.reason },
    ];
  });
  return {
    formatVersion: 1,
    assignment,
    seed,
    schedule: scheduleKind(entrants.length, gamesEach),
    gamesPerEntrant: gamesEach,
    games: played.games.length,
    moves: played.games.reduce((sum, { moves }) => sum + moves, 0),
    standings: standingsOf(entrants, played),
    forfeits,
    notEntered,
  };
}
