// What the ladder's wolves have in common.
import { Critter, type CritterInfo } from "../../../assignments/critters/critter.js";

export const { NORTH, EAST, SOUTH, WEST, CENTER, ROCK, PAPER, SCISSORS } = Critter;
export const COMPASS = [NORTH, EAST, SOUTH, WEST];
export const ATTACKS = [ROCK, PAPER, SCISSORS];

export function pick<Item>(items: Item[]): Item {
  return items[Math.floor(Math.random() * items.length)]!;
}

/** The best attack on the stock animal with this character. Scissors never lose outright to a Tiger. */
export function counter(character: string): number | undefined {
  if (character === "S") return PAPER;
  if (character === "B") return ROCK;
  return character === "L" || character === "T" ? SCISSORS : undefined;
}

/** The number of the cell that a move leads to. */
export function cellAfter(info: CritterInfo, move: number): number {
  const width = info.getWidth();
  const height = info.getHeight();
  const x = info.getX() + (move === EAST ? 1 : move === WEST ? width - 1 : 0);
  const y = info.getY() + (move === SOUTH ? 1 : move === NORTH ? height - 1 : 0);
  return (y % height) * width + (x % width);
}
