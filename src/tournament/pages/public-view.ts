import type { FaultEvent } from "../../sandbox/host/fault.js";
import { WITHDRAWN } from "../play.js";
import type { Absentee, Competitor, PlayedGame, Standing } from "../types.js";
import { publicNames } from "./namesakes.js";
import { outcomeText } from "./wording.js";

const FAULTS: Record<FaultEvent["kind"], string> = {
  threw: "Threw an error",
  overran: "Overran its time or memory",
  exited: "Called process.exit",
  tampered: "Replaced a built-in",
  broke: "Broke a rule of the sandbox",
  judged: "Broke a rule of the game",
};

/** Everything that the class may see. It has no room for an id, a source file or any seed. */
export interface PublicView {
  /** Highest rating first. */
  rows: StandingsRow[];
  /** A game's number is its place here, from 1. */
  games: PublicGame[];
  reasons: string[];
  absentees: { name: string; reason: string }[];
}

export type StandingsRow = Omit<Standing, "id" | "members" | "alias">;

/** A tuple, since a page holds every game. Seats index `rows`, and a forfeit indexes `reasons`. */
export type PublicGame = [
  seats: [number, number],
  winner: 0 | 1 | null,
  scoresOrForfeit: [number, number] | number | null,
  unplayed?: true,
];

/** A forfeit's own reason may quote the entry's text, its code and its files, so none of it is used. */
function publicForfeit({ forfeit, unplayed }: PlayedGame): string | undefined {
  if (!forfeit) return undefined;
  if (unplayed) return WITHDRAWN;
  const { kind = forfeit.overran ? "overran" : undefined, method } = forfeit;
  const what = kind ? FAULTS[kind] : "Threw an error or broke a rule";
  return method ? `${what} in ${method}.` : `${what}.`;
}

/** How a game ended, as a sentence. `names` are by seat. */
export function publicOutcome(game: PlayedGame, names: string[]): string {
  return outcomeText(names, game.winner, publicForfeit(game) ?? game.scores ?? null);
}

export function publicView(
  entrants: readonly Competitor[],
  games: readonly PlayedGame[],
  standings: readonly Standing[],
  absentees: readonly Absentee[],
): PublicView {
  const places = new Map(standings.map(({ id }, place) => [id, place]));
  const placeOf = (entrant: number): number => places.get(entrants[entrant]!.id)!;
  const names = publicNames([...standings, ...absentees]);
  const reasons = new Map<string, number>();
  const detailOf = (game: PlayedGame): PublicGame[2] => {
    const reason = publicForfeit(game);
    if (!reason) return game.scores ?? null;
    if (!reasons.has(reason)) reasons.set(reason, reasons.size);
    return reasons.get(reason)!;
  };
  return {
    rows: standings.map(({ id, members, alias, name, ...figures }) => {
      return { name: names.get(id)!, ...figures };
    }),
    games: games.map((game): PublicGame => {
      const seats: [number, number] = [placeOf(game.seats[0]), placeOf(game.seats[1])];
      const { winner, unplayed } = game;
      return unplayed ? [seats, winner, detailOf(game), true] : [seats, winner, detailOf(game)];
    }),
    reasons: [...reasons.keys()],
    absentees: absentees
      .map(({ id }) => ({ name: names.get(id)!, reason: "Missing, or did not load." }))
      .sort((a, b) => a.name.localeCompare(b.name, "en")),
  };
}
