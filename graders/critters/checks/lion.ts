import { apartFrom, equal, exported, fc, plural, type Check, type CheckOptions } from "gradebox";
import type { firstPicks, nextPick } from "../adapters/picks.js";
import { FORGIVING_COLORS } from "../world/setup.js";
import { failAtMove, hike } from "./hikes.js";
import { stockAnimal } from "./stock-animal.js";
import { BY_NAME, COMPASS, PAPER, RENUMBERED } from "./vocabulary.js";

const DIRECTIONS = COMPASS.map(String);
const EVEN = { NORTH: 1, EAST: 1, SOUTH: 1, WEST: 1 };
const FAIR_PICK =
  "Math.floor(Math.random() * 4) gives 0, 1, 2 and 3 equally often. Rounding, or sorting at random, does not.";

export const lion = stockAnimal<[steps: number]>({
  name: "Lion",
  // Short runs turn most often, and a turn is where a miscount shows.
  create: [fc.integer({ min: 2, max: 4 })],
  example: [2],
  character: "L",
  color: () => [255, 255, 0],
  fights: { title: "always fights with PAPER", returns: () => PAPER },
  walks: {
    title: "walks `steps` moves before it turns",
    points: 2,
    holds(move, { createdWith: [steps], nth, previous }) {
      if (!COMPASS.some((side) => equal(side, move)))
        return "A Lion moves NORTH, SOUTH, EAST or WEST.";
      if (nth % steps === 0 || equal(previous, move)) return true;
      return `It should still be going ${previous}: this Lion may turn only after move ${steps}, ${2 * steps}, ${3 * steps} and so on.`;
    },
    hint: "Count the moves made since the last pick. The first run is as long as all the others.",
  },
  length: 40,
  inCompany: { moves: 500, gist: rhythmOf },
});

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** The length of a run, which is the same whichever directions are drawn. */
function rhythmOf(moves: string[]): string {
  const turns = [...moves.keys()].filter((move) => move > 0 && moves[move] !== moves[move - 1]);
  const spacing = turns.map((move) => move - turns[0]!).reduce(greatestCommonDivisor, 0);
  return `a new pick every ${plural(spacing, "move")}`;
}

const { apartFromColor, hiker } = lion;
const { walks, ownState, usesNames } = lion.checks;

const everyLength = apartFromColor((as) =>
  hiker.with(as).scenario("turns after exactly `steps` moves, for any `steps`", {
    points: 2,
    after: [walks, ownState],
    hint: "Pick a new direction every `steps` moves, using the number that the constructor was given.",
    run(trial) {
      for (const steps of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 17]) {
        // A right Lion turns only at multiples of a longer run with a chance below 4^-29.
        const moves = hike(trial, [steps], steps === 2 ? 1000 : 60 * steps);
        let spacing = 0;
        for (const [move, actual] of moves.entries()) {
          if (actual === moves[move - 1]) continue;
          if (move % steps !== 0)
            failAtMove(trial, "Lion", [steps], { move, expected: moves[move - 1]!, actual });
          spacing = greatestCommonDivisor(spacing, move);
        }
        if (spacing === steps) continue;
        trial.fail({
          reason: "The Lion does not pick a new direction as often as it should.",
          calls: [
            `const lion = new Lion(${steps})`,
            `lion.getMove(info)  // ${moves.length} times`,
          ],
          expected: `a new pick every ${plural(steps, "move")}`,
          actual:
            spacing === 0 ? "it never turned" : `it turned only at multiples of ${spacing} moves`,
        });
      }
    },
  }),
);

// Three checks judge these same draws, each from its own side.
const firstRuns = exported<ReturnType<typeof firstPicks>>("Lion", "Lion", {
  through: "picks.firstPicks",
  showCall: (steps) => `new Lion(${steps})  // its first three picks`,
});

const laterRuns = exported<ReturnType<typeof nextPick>>("Lion", "Lion", {
  through: "picks.nextPick",
  showCall: () => "new Lion(1)  // every pick",
});

/** Reads the adapters' digits: 13 is "NORTH then SOUTH". */
function inWords(digits: number): string {
  return [...String(digits)]
    .map((digit) => DIRECTIONS[Number(digit) - 1] ?? "no direction")
    .join(" then ");
}

/**
 * The later picks are fair. Where the runs have the wrong length, one Lion's moves are not separate
 * picks, so a single move is taken from each of many Lions.
 */
function picksFairly(title: string, options: CheckOptions & { within: number }, as = {}): Check {
  return apartFromColor((kindly) =>
    apartFrom({ everyLength }, (lost) =>
      lost.everyLength
        ? firstRuns.with({ ...as, ...kindly }).distribution(title, {
            ...options,
            cases: [[2]],
            outcome: (digits) => inWords(digits % 10),
            odds: EVEN,
          })
        : laterRuns
            .with({ ...as, ...kindly })
            .distribution(title, { ...options, outcome: inWords, odds: EVEN }),
    ),
  );
}

// Checks share their draws only where they have one and the same subject.
const forgivenRuns = firstRuns.with(FORGIVING_COLORS);
const ofFirstRuns: typeof firstRuns.distribution = (title, options) =>
  apartFromColor((as) =>
    (as.providedThrough ? forgivenRuns : firstRuns).distribution(title, options),
  );

const fairPicks = picksFairly("picks each direction equally often", {
  points: 2,
  after: [walks, ownState],
  within: 0.0125,
  hint: FAIR_PICK,
});

const fairStart = ofFirstRuns("is equally likely to set off in any direction", {
  points: 2,
  after: [fairPicks, ownState],
  cases: [[2]],
  outcome: (digits) => inWords(Math.floor(digits / 100)),
  odds: EVEN,
  within: 0.025,
  hint: `The first direction is picked at random too. ${FAIR_PICK}`,
});

const TURNS = ["goes straight on", "turns right", "turns back", "turns left"];

const picksAfresh = ofFirstRuns("picks afresh, whichever way it went before", {
  points: 1,
  after: [fairPicks, everyLength, ownState],
  cases: [[2]],
  outcome(digits) {
    const [from, to] = [Math.floor(digits / 100), Math.floor(digits / 10) % 10];
    return from > 4 || to > 4 ? inWords(digits) : TURNS[(to - from + 4) % 4]!;
  },
  odds: Object.fromEntries(TURNS.map((turn) => [turn, 1])),
  within: 0.05,
  hint: "A pick takes no notice of the one before, so one time in four the Lion goes straight on.",
});

const TRIPLES = DIRECTIONS.flatMap((first) =>
  DIRECTIONS.flatMap((second) =>
    DIRECTIONS.map((third) => `${first} then ${second} then ${third}`),
  ),
);

const noPattern = ofFirstRuns("follows no pattern over three picks", {
  points: 0.5,
  after: [fairStart, picksAfresh, fairPicks, everyLength],
  cases: [[2]],
  outcome: inWords,
  odds: Object.fromEntries(TRIPLES.map((triple) => [triple, 1])),
  within: 0.015,
  hint: "Each pick is a new call of Math.random(), with no memory of earlier picks.",
});

// A few sequences could miss the one direction that is written as a number. A thousand picks cannot.
const namesEveryDirection = picksFairly(
  "picks fairly when the constants have other values",
  { points: 0.5, after: [fairPicks, usesNames], within: 0.1, hint: BY_NAME },
  RENUMBERED,
);

export const lionChecks = {
  ...lion.checks,
  everyLength,
  fairPicks,
  fairStart,
  picksAfresh,
  noPattern,
  namesEveryDirection,
};
