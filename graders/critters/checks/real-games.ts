// The games that measure a Wolf's strength.
import { deriveSeed, StudentFault, type Entrant, type GamesContext } from "gradebox";
import { FORGIVING_COLORS, standardSetup, STOCK } from "../world/setup.js";
import { playGame, World } from "../world/world.js";
import { excusesOf, wolf } from "./practice-games.js";

export interface Contest {
  /** A rout counts no more than this, which bounds how far one game can move a mark. */
  largestLead: number;
  games: (context: GamesContext) => Iterable<number>;
  rival: string | undefined;
}

/**
 * The Wolf's survivors, less those of the rival or of the largest stock species. The game ends when
 * a pack dies out, since the other has then outlived it.
 */
function leadIn(seed: number, entrants: Entrant[]): number {
  const first = STOCK.length;
  const world = new World(standardSetup(seed, entrants));
  const { alive } = playGame(world, () => world.alive.includes(0, first));
  return alive[first]! - (alive[first + 1] ?? Math.max(...alive.slice(0, first)));
}

const masked = wolf.with({ through: "masked.masked", ...FORGIVING_COLORS });

/** A bad character, or a colour that never comes, costs its own points, and must not end a game. */
function leadApartFromLooks(seed: number, student: Entrant, rivals: Entrant[]): number {
  const inMask: Entrant = {
    open: (_, options) => student.open(masked as never, options),
    fault: (failure) => student.fault(failure),
  };
  const excuses = excusesOf(student);
  try {
    if (!excuses.toString && excuses.getColor !== "unasked")
      return leadIn(seed, [student, ...rivals]);
  } catch (error) {
    // The practice games may have missed a rare fault of the looks.
    const mayBeLooks = error instanceof StudentFault && (error.method ?? "toString") === "toString";
    if (!mayBeLooks || error.isCostly) throw error;
  }
  return leadIn(seed, [inMask, ...rivals]);
}

/** `rival` is one of the ladder. Without it, the Wolf is alone with the stock animals. */
export function contest(largestLead: number, rival?: string): Contest {
  function* games({ student, player, seed }: GamesContext): Iterable<number> {
    const rivals = rival ? [player(rival)] : [];
    for (let game = 0; ; game++) {
      const gameSeed = deriveSeed(seed, rival ?? "stock", game);
      try {
        const lead = leadApartFromLooks(gameSeed, student, rivals);
        yield Math.max(-largestLead, Math.min(largestLead, lead));
      } catch (error) {
        if (!(error instanceof StudentFault)) throw error;
        const flags = `--stock${rival ? ` --against ${rival}` : ""} --seed ${gameSeed}`;
        const calls = [`// In the game that this shows: gradebox play critters ${flags}`];
        error.failure = { ...error.failure, calls };
        throw error;
      }
    }
  }
  return { largestLead, games, rival };
}

export const AMONG_STOCK = contest(6);

/** Strength plays 12 such games with any Wolf, and they show a fault that practice may miss. */
export const IN_PROPORTION = { tries: 1, watches: { games: AMONG_STOCK.games, first: 12 } };
