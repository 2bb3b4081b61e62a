import { plural, type Check } from "gradebox";
import { wolf } from "./practice-games.js";
import { AMONG_STOCK, contest, type Contest } from "./real-games.js";
import { wolfChecks } from "./wolf.js";

/** Folders under players/, weakest first. */
export const LADDER = ["pup", "rover", "sentry", "trickster", "alpha"];

/** Enough to settle each tier even for a Wolf whose every game is a rout, one way or the other. */
const MAX_GAMES = 1_250;

interface Tier extends Contest {
  points: number;
  /** The mean leads that earn nothing and everything. */
  leads: [none: number, all: number];
  /** In points. The four together come to 0.76, so that five seeds stay within 4 points. */
  standardError: number;
  hint: string;
}

function tier(title: string, options: Tier): Check {
  const { points, games, rival, leads, largestLead, standardError, hint } = options;
  return wolf.strength(title, {
    part: "Wolf strength",
    points,
    after: [wolfChecks.wholeGame, wolfChecks.fights],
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
  ...AMONG_STOCK,
  leads: [-3, 2],
  standardError: 0.55,
  hint: "Each stock animal's attack can be foreseen from its character. Wolves that bump into each other fight too.",
});

const rover = tier("beats rover", {
  points: 4,
  ...contest(6, "rover"),
  leads: [-2, 1],
  standardError: 0.3,
  hint: "Rover loses most of its wolves to its own pack. Keep yours apart.",
});

const sentry = tier("ends far ahead of sentry", {
  points: 7,
  ...contest(10, "sentry"),
  leads: [0, 7],
  standardError: 0.3,
  hint: "Sentry has to be hunted down, and it believes whatever character it is shown.",
});

const trickster = tier("beats trickster", {
  points: 3,
  ...contest(6, "trickster"),
  leads: [-4, 1],
  standardError: 0.3,
  hint: 'Trickster poses as a Stone. What does an "S" that attacks you expect you to do?',
});

export const strengthChecks = { stock, rover, sentry, trickster };
