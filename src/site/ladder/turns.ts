// Decides whose turn it is, and whom they play.
import { nextChallenge } from "../../tournament/schedule/adaptive.js";
import type { Pairing } from "../../tournament/types.js";
import { forfeitsOf, isWithdrawn, wantsGames, type Entry, type LadderGame } from "./entry.js";

/** With more than one job under way, a player that hangs holds up nobody else. */
const MOST_UNDER_WAY = 3;
/** An entry is a newcomer for this long after it was handed in. */
const NEWCOMER_MS = 10 * 60_000;
/** One turn in so many goes to the others first, whose games left with a replaced opponent. */
const OTHERS_TURN_EVERY = 4;
/** A game is slow if it takes this long, on top of several times the ladder's quickest. */
const SLOW = { ms: 1000, timesQuickest: 4 };
/** Others are sent against an entry once it has shown in this many games that it plays well. */
const GAMES_TO_PROVE = 3;
const REST_AFTER_FAULT_MS = 60_000;

/** It belongs to the entrant, so handing in again wins no earlier turn. */
interface Place {
  lastTurn: number;
  isUnderWay?: boolean;
  /** Its player overran or is slow. All such entrants together have one job under way. */
  isCostly?: boolean;
  restsUntil?: number;
}

export class Turns {
  private readonly places = new Map<string, Place>();
  private turns = 0;
  private quickestMs = Infinity;

  /** Starts the turn of the next entry, if any can go now. */
  take(entries: readonly Entry[], now = Date.now()): Entry | undefined {
    const underWay = [...this.places.values()].filter(({ isUnderWay }) => isUnderWay);
    if (underWay.length >= MOST_UNDER_WAY) return undefined;
    const hasCostly = underWay.some(({ isCostly }) => isCostly);
    const ready = entries.filter((entry) => {
      const { isUnderWay, isCostly, restsUntil = 0 } = this.placeOf(entry);
      if (isUnderWay || (isCostly && hasCostly) || restsUntil > now || !wantsGames(entry))
        return false;
      return entry.problem === undefined || entries.some((other) => canMeet(entry, other));
    });
    const wantsNewcomer = (this.turns + 1) % OTHERS_TURN_EVERY !== 0;
    const isFavoured = ({ attempt }: Entry): number =>
      Number(now - Date.parse(attempt!.at) < NEWCOMER_MS === wantsNewcomer);
    const [next] = ready.sort(
      (a, b) =>
        isFavoured(b) - isFavoured(a) || this.placeOf(a).lastTurn - this.placeOf(b).lastTurn,
    );
    if (next) Object.assign(this.placeOf(next), { isUnderWay: true, lastTurn: ++this.turns });
    return next;
  }

  /** Ends a turn, which had no game if it was the trial of loading the entry. */
  end(entry: Entry, ms: number, game?: LadderGame): void {
    const place = this.placeOf(entry);
    place.isUnderWay = false;
    if (!game) {
      place.isCostly ||= !!entry.problem && this.isSlow(ms);
      return;
    }
    if (!game.forfeit) this.quickestMs = Math.min(this.quickestMs, ms);
    const overran = !!game.forfeit?.overran && game.forfeit.seat === game.challenger;
    // One slow game may only have waited in the queue.
    place.isCostly = overran || (this.isSlow(ms) && (place.isCostly || this.playsSlowly(entry)));
  }

  /** Ends a turn whose job failed through no fault of a player's. */
  rest(entry: Entry): void {
    const restsUntil = Date.now() + REST_AFTER_FAULT_MS;
    Object.assign(this.placeOf(entry), { isUnderWay: false, restsUntil });
  }

  /** The two entries by seat. A slow or broken one is an opponent only where there is no other. */
  pair(
    entry: Entry,
    entries: readonly Entry[],
    ratingOf: (entry: Entry) => number | undefined,
    seed: number,
  ): [Entry, Entry] {
    const possible = entries.filter((other) => canMeet(entry, other));
    const proven = possible.filter((other) => other.landmark || this.isProven(other));
    const indexes = new Map(entries.map(({ key }, index) => [key, index]));
    const played = [...entry.games].map(({ keys: [first, second], winner, forfeit }) => {
      const seats: Pairing = [indexes.get(first)!, indexes.get(second)!];
      return { seats, winner, forfeit };
    });
    const opponents = (proven.length > 0 ? proven : possible).map(({ key }) => indexes.get(key)!);
    const ratings = entries.map(ratingOf);
    const [first, second] = nextChallenge(
      indexes.get(entry.key)!,
      opponents,
      ratings,
      played,
      seed,
    );
    return [entries[first]!, entries[second]!];
  }

  private isProven(entry: Entry): boolean {
    const forfeits = forfeitsOf(entry);
    return (
      entry.games.size >= GAMES_TO_PROVE &&
      2 * forfeits.length < entry.games.size &&
      !forfeits.some(({ forfeit }) => forfeit!.overran) &&
      !this.playsSlowly(entry)
    );
  }

  private playsSlowly({ games }: Entry): boolean {
    const slow = [...games].filter(({ ms }) => this.isSlow(ms)).length;
    return slow > 1 && 2 * slow > games.size;
  }

  private isSlow(ms: number): boolean {
    return ms > SLOW.ms + SLOW.timesQuickest * Math.min(this.quickestMs, SLOW.ms);
  }

  private placeOf({ id }: Entry): Place {
    return this.places.get(id) ?? this.places.set(id, { lastTurn: 0 }).get(id)!;
  }
}

function canMeet(entry: Entry, other: Entry): boolean {
  return other !== entry && other.problem === null && !isWithdrawn(other);
}
