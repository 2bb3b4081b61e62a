import type { TournamentPlan, Played } from "./play.js";
import { rate } from "./ratings/rate.js";
import { scheduleKind } from "./schedule/choose.js";
import type { Absentee, Competitor, PlayedGame, Standing, TournamentResult } from "./types.js";

/** A lead in wins, in standard deviations of a fair coin's tosses. Eight to none is just enough. */
const DECISIVE_LEAD = 2.8;

function forfeitsMostly({ wins, losses, draws, forfeits }: Standing): boolean {
  return 2 * forfeits > wins + losses + draws;
}

/** Whether the games settle that an entrant belongs above one with a lower rating. */
function settledOrder(
  standings: readonly Standing[],
  games: readonly PlayedGame[],
): (upper: number, lower: number) => boolean {
  const winsOver = standings.map(() => new Map<number, number>());
  const finishers = new Set<number>();
  for (const { seats, winner, forfeit } of games) {
    if (!forfeit) finishers.add(seats[0]).add(seats[1]);
    if (winner === null) continue;
    const [wins, loser] = [winsOver[seats[winner]]!, seats[1 - winner]!];
    wins.set(loser, (wins.get(loser) ?? 0) + 1);
  }
  // Forfeits leave the intervals wide, although an entry that cannot play is no rival.
  const cannotPlay = standings.map((each, index) => forfeitsMostly(each) && !finishers.has(index));
  const [lows, highs] = [standings.map(({ low }) => low), standings.map(({ high }) => high)];
  return (upper, lower) => {
    if (lows[upper]! > highs[lower]!) return true;
    if (cannotPlay[lower] && !forfeitsMostly(standings[upper]!)) return true;
    const won = winsOver[upper]!.get(lower);
    if (won === undefined) return false;
    const lost = winsOver[lower]!.get(upper) ?? 0;
    return won - lost >= DECISIVE_LEAD * Math.sqrt(won + lost);
  };
}

function assignRanks(standings: readonly Standing[], games: readonly PlayedGame[]): void {
  const isSettled = settledOrder(standings, games);
  const students = [...standings.keys()].filter((entrant) => !standings[entrant]!.landmark);
  const ratings = standings.map(({ rating }) => rating);
  for (const student of students) {
    let [rank, best, worst] = [1, 1, students.length];
    for (const other of students) {
      const lead = ratings[student]! - ratings[other]!;
      if (lead < 0) rank++;
      if (lead < 0 && isSettled(other, student)) best++;
      if (lead > 0 && isSettled(student, other)) worst--;
    }
    standings[student]!.rank = rank;
    standings[student]!.rankRange = [best, worst];
  }
}

/** Each entrant's rating, rank and record, highest rating first. */
export function standingsOf(
  entrants: readonly Competitor[],
  { games, withdrawn }: Pick<Played, "games" | "withdrawn">,
  ratings = rate(entrants.length, games),
): Standing[] {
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
  assignRanks(standings, games);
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
