import {
  deriveSeed,
  plural,
  StudentFault,
  type Check,
  type Entrant,
  type GamesContext,
} from "gradebox";
import { FORGIVING_COLORS, standardSetup, STOCK } from "../world/setup.js";
import { playGame, World } from "../world/world.js";
import { practiceOf, wolf } from "./practice-games.js";
import { wolfChecks } from "./wolf.js";

/** Folders under players/, weakest first. */
export const LADDER = ["pup", "rover", "sentry", "trickster", "alpha"];

/** Enough to settle each tier even for a Wolf whose every game is a rout, one way or the other. */
const MAX_GAMES = 1_250;

interface Tier {
  points: number;
  /** One of the ladder. Without it, the Wolf is alone with the stock animals. */
  rival?: string;
  /** The mean leads that earn nothing and everything. */
  leads: [none: number, all: number];
  /** A rout counts no more than this, which bounds how far one game can move a mark. */
  largestLead: number;
  /** In points. The four together come to 0.76, so that five seeds stay within 4 points. */
  standardError: number;
  hint: string;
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

/** A bad character, or a colour that never comes, has cost its points, and must not end the games. */
function apartFromLooks(student: Entrant, seed: number): Entrant {
  const { excuses } = practiceOf(student, seed);
  if (!excuses.toString && excuses.getColor !== "unasked") return student;
  return {
    open: (_, options) => student.open(masked as never, options),
    fault: (failure) => student.fault(failure),
  };
}

function tier(title: string, options: Tier): Check {
  const { points, rival, leads, largestLead, standardError, hint } = options;
  function* games({ student, player, seed }: GamesContext): Iterable<number> {
    const own = apartFromLooks(student, seed);
    const entrants = rival ? [own, player(rival)] : [own];
    for (let game = 0; ; game++) {
      const gameSeed = deriveSeed(seed, rival ?? "stock", game);
      try {
        yield Math.max(-largestLead, Math.min(largestLead, leadIn(gameSeed, entrants)));
      } catch (error) {
        if (!(error instanceof StudentFault)) throw error;
        const flags = `--stock${rival ? ` --against ${rival}` : ""} --seed ${gameSeed}`;
        const calls = [`// In the game that this shows: gradebox play critters ${flags}`];
        error.failure = { ...error.failure, calls };
        throw error;
      }
    }
  }
  return wolf.strength(title, {
    part: "Wolf strength",
    points,
    needs: [wolfChecks.wholeGame, wolfChecks.fights],
    games,
    range: [-largestLead, largestLead],
    zeroAt: leads[0],
    atLeast: leads[1],
    standardError,
    maxGames: MAX_GAMES,
    describe: (mean) =>
      `${plural(Number(Math.abs(mean).toFixed(2)), "wolf", "wolves")} ${mean < 0 ? "behind" : "ahead"}`,
    hint: `The figure is the mean of your living wolves less ${rival ? `${rival}'s` : "the largest stock species"}. ${hint} To watch a game: npx gradebox play critters${rival ? ` --against ${rival}` : ""}`,
  });
}

const stock = tier("outnumbers every stock species at the end", {
  points: 16,
  leads: [-3, 2],
  largestLead: 6,
  standardError: 0.55,
  hint: "Each stock animal's attack can be foreseen from its character. Wolves that bump into each other fight too.",
});

const rover = tier("beats rover", {
  points: 4,
  rival: "rover",
  leads: [-2, 1],
  largestLead: 6,
  standardError: 0.3,
  hint: "Rover loses most of its wolves to its own pack. Keep yours apart.",
});

const sentry = tier("ends far ahead of sentry", {
  points: 7,
  rival: "sentry",
  leads: [0, 7],
  largestLead: 10,
  standardError: 0.3,
  hint: "Sentry has to be hunted down, and it believes whatever character it is shown.",
});

const trickster = tier("beats trickster", {
  points: 3,
  rival: "trickster",
  leads: [-4, 1],
  largestLead: 6,
  standardError: 0.3,
  hint: 'Trickster poses as a Stone. What does an "S" that attacks you expect you to do?',
});

export const strengthChecks = { stock, rover, sentry, trickster };
