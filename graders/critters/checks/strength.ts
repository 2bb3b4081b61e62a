import { deriveSeed, StudentFault, type Check, type Entrant, type GamesContext } from "gradebox";
import { FORGIVING_COLORS, standardSetup, STOCK } from "../world/setup.js";
import { playGame, World } from "../world/world.js";
import { practiceOf, wolf } from "./practice-games.js";
import { wolfChecks } from "./wolf.js";

/** Folders under players/, weakest first. */
export const LADDER = ["pup", "rover", "sentry", "trickster", "alpha"];

const MAX_GAMES = 200;

interface Tier {
  points: number;
  needs: Check[];
  /** One of the ladder. Without it, the Wolf is alone with the stock animals. */
  rival?: string;
  /** The share of games that must go the Wolf's way. */
  share: number;
  /** Takes the Wolf's survivors, and those of the rival or of the largest stock species. */
  succeeds?(own: number, others: number): boolean;
  hint: string;
}

/** The game ends when a pack dies out, since the other has then outlived it. */
function survivors(seed: number, entrants: Entrant[]): [own: number, others: number] {
  const first = STOCK.length;
  const world = new World(standardSetup(seed, entrants));
  const { alive } = playGame(world, () => world.alive.includes(0, first));
  return [alive[first]!, alive[first + 1] ?? Math.max(...alive.slice(0, first))];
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
  const { points, needs, rival, share, hint, succeeds = (own, others) => own > others } = options;
  function* games({ student, player, seed }: GamesContext): Iterable<number> {
    const own = apartFromLooks(student, seed);
    const entrants = rival ? [own, player(rival)] : [own];
    for (let game = 0; ; game++) {
      const gameSeed = deriveSeed(seed, rival ?? "stock", game);
      try {
        yield Number(succeeds(...survivors(gameSeed, entrants)));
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
    needs,
    games,
    range: [0, 1],
    atLeast: share,
    maxGames: MAX_GAMES,
    describe: (mean) => `${Math.round(100 * mean)}% of games`,
    hint: `${hint} To watch a game: npx gradebox play critters${rival ? ` --against ${rival}` : ""}`,
  });
}

const stock = tier("outnumbers every stock species at the end", {
  points: 12,
  needs: [wolfChecks.wholeGame, wolfChecks.fights],
  share: 0.7,
  hint: "Each stock animal's attack can be foreseen from its character. Wolves that bump into each other fight too.",
});

const rover = tier("beats rover", {
  points: 8,
  needs: [stock],
  rival: "rover",
  share: 0.5,
  hint: "Rover loses most of its wolves to its own pack. Keep yours apart.",
});

const sentry = tier("ends with twice as many wolves as sentry", {
  points: 5,
  needs: [rover],
  rival: "sentry",
  share: 0.5,
  succeeds: (own, others) => own > 0 && own >= 2 * others,
  hint: "Sentry has to be hunted down, and it believes whatever character it is shown.",
});

const trickster = tier("beats trickster", {
  points: 5,
  needs: [sentry],
  rival: "trickster",
  share: 0.5,
  hint: 'Trickster poses as a Stone. What does an "S" that attacks you expect you to do?',
});

export const strengthChecks = { stock, rover, sentry, trickster };
