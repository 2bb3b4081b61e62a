import { deriveSeed } from "../base/seeds.js";
import type { Scouting } from "../checks/games/scouting.js";
import { mapMatches } from "../grading/workers/in-flight.js";
import type { Executor } from "../grading/workers/jobs.js";
import type { EarlyReplays } from "./early-replays.js";
import type { Journal } from "./journal.js";
import { chooseSchedule } from "./schedule/choose.js";
import { ClassScouts } from "./scouts.js";
import type { Competitor, GameOutcome, Pairing, PlayedGame } from "./types.js";

/** An overrun takes seconds, so an entrant is allowed one, and one more for this many games. */
const GAMES_PER_ALLOWED_OVERRUN = 5;
export const WITHDRAWN = "Withdrawn for overrunning its time or memory again and again.";

export interface TournamentPlan {
  entrants: readonly Competitor[];
  gamesEach: number;
  seed: number;
  executor: Executor;
  journal: Journal;
  earlyReplays?: EarlyReplays;
  onProgress?: (done: number, total: number) => void;
}

export interface Played {
  games: PlayedGame[];
  withdrawn: Set<number>;
  /** For each entrant, the facts of its games beside those of the class, less the landmarks. */
  scouting: (Scouting | undefined)[];
}

/** A game's seed depends on the two ids and how often they have met, so a late entry changes few. */
function gameSeeds({ entrants, seed }: TournamentPlan): (seats: Pairing) => number {
  const meetings = new Map<number, number>();
  const used = new Set<number>();
  return ([a, b]) => {
    const pair = a * entrants.length + b;
    let drawn: number;
    do {
      const meeting = meetings.get(pair) ?? 0;
      meetings.set(pair, meeting + 1);
      drawn = deriveSeed(seed, "tournament", "game", entrants[a]!.id, entrants[b]!.id, meeting);
    } while (used.has(drawn));
    used.add(drawn);
    return drawn;
  };
}

export function overrunsHabitually(overruns: number, games: number): boolean {
  return overruns > 1 + games / GAMES_PER_ALLOWED_OVERRUN;
}

function habitualOverrunners(size: number, games: readonly PlayedGame[]): number[] {
  const tallies = Array.from({ length: size }, () => ({ games: 0, overruns: 0 }));
  for (const { seats, forfeit } of games) {
    for (const entrant of seats) tallies[entrant]!.games++;
    if (forfeit?.overran) tallies[seats[forfeit.seat]]!.overruns++;
  }
  return tallies.flatMap(({ games, overruns }, entrant) =>
    overrunsHabitually(overruns, games) ? [entrant] : [],
  );
}

function walkover(seats: Pairing, seed: number, seat: 0 | 1): PlayedGame {
  const forfeit = { seat, reason: WITHDRAWN, overran: false };
  return { seats, seed, winner: seat === 0 ? 1 : 0, moves: 0, forfeit, unplayed: true };
}

async function playGame(
  plan: TournamentPlan,
  seats: Pairing,
  seed: number,
): Promise<PlayedGame & GameOutcome> {
  const [first, second] = [plan.entrants[seats[0]]!, plan.entrants[seats[1]]!];
  const outcome = await plan.journal.recall([first, second], seed, async () => {
    const { packedReplay, ...played } = await plan.executor.run({
      kind: "match",
      seats: [first.sources, second.sources],
      seed,
      record: plan.earlyReplays?.hasRoom ? "if-quick" : false,
    });
    if (packedReplay) plan.earlyReplays?.keep(seed, packedReplay);
    return played;
  });
  return { seats, seed, ...outcome };
}

/** Plays every round. Pairings and withdrawals wait for a whole round, so that runs repeat exactly. */
export async function playTournament(plan: TournamentPlan): Promise<Played> {
  const { entrants, gamesEach, executor, onProgress } = plan;
  const scheduleSeed = deriveSeed(plan.seed, "tournament", "schedule");
  const nextRound = chooseSchedule(entrants.length, gamesEach, scheduleSeed);
  const seedFor = gameSeeds(plan);
  const total = Math.ceil((entrants.length * gamesEach) / 2);
  const games: PlayedGame[] = [];
  const withdrawn = new Set<number>();
  const scouts = new ClassScouts(entrants);
  let done = 0;

  for (let round = nextRound(games); round.length > 0; round = nextRound(games)) {
    for (const entrant of habitualOverrunners(entrants.length, games)) withdrawn.add(entrant);
    const fixtures = round.map((seats) => ({ seats, seed: seedFor(seats) }));
    const results = await mapMatches(fixtures, executor, async ({ seats, seed }) => {
      const absent = ([0, 1] as const).filter((seat) => withdrawn.has(seats[seat]));
      const game: PlayedGame & GameOutcome =
        absent[0] === undefined
          ? await playGame(plan, seats, seed)
          : walkover(seats, seed, absent[0]);
      onProgress?.(++done, total);
      // Two that are both withdrawn have no game: neither has earned a win.
      return absent.length === 2 ? undefined : game;
    });
    for (const { facts, ...game } of results.filter((each) => each !== undefined)) {
      games.push(game);
      scouts.add(game.seats, facts);
    }
  }
  return { games, withdrawn, scouting: scouts.reports() };
}
