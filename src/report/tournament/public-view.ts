import { printableLine } from "../../text/printable.js";
import type { Absentee, Competitor, PlayedGame, Standing } from "../../tournament/types.js";
import { publicNames } from "./namesakes.js";
import { outcomeText } from "./wording.js";

const LONGEST_REASON = 200;
/** Where a function or a class begins, when its source has been turned into text. */
const SOURCE_CODE = /\)\s*\{|=>|\bclass\b[^{]*\{/;

/** Everything that the class may see. It has no room for an id, a source file or any seed. */
export interface PublicView {
  /** Highest rating first. */
  rows: Row[];
  /** A game's number is its place here, from 1. */
  games: PublicGame[];
  reasons: string[];
  absentees: { name: string; reason: string }[];
}

export type Row = Omit<Standing, "id" | "members" | "alias">;

/** Short, since a page holds every game. Seats index the rows, and a forfeit's number the reasons. */
export type PublicGame = [
  seats: [number, number],
  winner: 0 | 1 | null,
  scoresOrForfeit: [number, number] | number | null,
  unplayed?: true,
];

/** A reason may quote what an entry threw: one line is shown, and it stops where code begins. */
function trimReason(reason: string): string {
  const line = reason.split("\n")[0]!.split(SOURCE_CODE)[0]!;
  const kept = [...line].slice(0, LONGEST_REASON).join("");
  return printableLine(kept === reason ? kept : `${kept.trimEnd()}…`);
}

/** Thrown text and file names could give an alias away, so those get the kind of fault alone. */
function publicForfeit({ forfeit, unplayed }: PlayedGame, author: Competitor): string {
  // A failure speaks to its author, but the opponent reads this too.
  if (!author.alias || unplayed)
    return trimReason(forfeit!.reason).replace(/^Your code\b/, "Its code");
  return forfeit!.overran ? "Overran its time or memory." : "Threw an error or broke a rule.";
}

/** How a game ended, as a sentence. `names` are by seat. */
export function publicOutcome(
  game: PlayedGame,
  entrants: readonly Competitor[],
  names: string[],
): string {
  const reason = game.forfeit && publicForfeit(game, entrants[game.seats[game.forfeit.seat]]!);
  return outcomeText(names, game.winner, reason ?? game.scores ?? null);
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
    if (!game.forfeit) return game.scores ?? null;
    const reason = publicForfeit(game, entrants[game.seats[game.forfeit.seat]]!);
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
      .map((absentee) => ({
        name: names.get(absentee.id)!,
        reason: absentee.alias ? "Missing, or did not load." : trimReason(absentee.reason),
      }))
      .sort((a, b) => a.name.localeCompare(b.name, "en")),
  };
}
