import { fc, show, word, type Word } from "gradebox";
import type { Rgb } from "../adapters/animals.js";
import type { FORGIVING_COLORS } from "../world/setup.js";

export const [NORTH, EAST, SOUTH, WEST, CENTER] = ["NORTH", "EAST", "SOUTH", "WEST", "CENTER"].map(
  word,
) as [Word, Word, Word, Word, Word];
export const [ROCK, PAPER, SCISSORS] = ["ROCK", "PAPER", "SCISSORS"].map(word) as [
  Word,
  Word,
  Word,
];
export const COMPASS = [NORTH, EAST, SOUTH, WEST];

/**
 * Every sign is flipped, and no sum or order survives. 0 and -1 are left out, because right
 * solutions use them to mean "no direction yet".
 */
const OTHER_VALUES = {
  NORTH: 307,
  SOUTH: -211,
  EAST: -140,
  WEST: -902,
  CENTER: -556,
  ROCK: -1013,
  PAPER: 645,
  SCISSORS: -1200,
};

export const RENUMBERED = { constants: { critter: { ...OTHER_VALUES, Critter: OTHER_VALUES } } };
/** A subject's options, which forgive a bad colour once it has cost its points. */
export type Leniency = Partial<typeof FORGIVING_COLORS>;
export const BY_NAME =
  "Write the constants by name, never their numbers, and do no arithmetic on them.";

export const opponents = fc.constantFrom("S", "B", "L", "T", "W", ".");
export const surroundings = fc.constantFrom("....", "S...", ".B..", "..L.", "...T", "W.W.", "TLBS");
export const colors: fc.Arbitrary<Rgb> = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));

export function color(rgb: Rgb): Word {
  return word(`new Color(${rgb.join(", ")})`);
}

/** Such as `"S" to the NORTH`, or "" when nobody is near. */
export function describeNeighbors(around: ArrayLike<string>): string {
  const seen = COMPASS.flatMap((side, index) =>
    around[index] === "." ? [] : `${show(around[index])} to the ${side}`,
  );
  return seen.join(", ");
}

export function showInfo(around: string): string {
  const seen = describeNeighbors(around);
  return seen ? `info /* ${seen} */` : "info";
}
