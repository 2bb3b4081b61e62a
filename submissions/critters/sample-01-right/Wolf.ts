import {
  CENTER,
  Color,
  EAST,
  NORTH,
  PAPER,
  ROCK,
  SCISSORS,
  SOUTH,
  WEST,
  type Critter,
  type CritterInfo,
} from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];
const ROUNDS_PER_ROW = 20;

/**
 * The pack combs the world in step, so its members seldom meet. Each looks like empty ground until
 * it pounces, and then like a Bear: a rival that believes this throws rock, just as a Stone does,
 * and paper beats them both.
 */
export class Wolf implements Critter {
  /** For each cell, the last round in which a wolf of this pack ended its move there. */
  private static readonly scent: number[] = [];
  private round = 0;
  private isPouncing = false;

  fight(opponent: string): number {
    const hasPounced = this.isPouncing;
    this.isPouncing = false;
    if (opponent === "L" || opponent === "T") return SCISSORS;
    // No real Stone attacks. A false one expects paper, and brings scissors.
    return opponent === "B" || !hasPounced ? ROCK : PAPER;
  }

  getColor(): Color {
    return this.isPouncing ? Color.RED : Color.DARK_GRAY;
  }

  getMove(info: CritterInfo): number {
    this.round++;
    const prey = SIDES.find((side) => {
      const neighbor = info.getNeighbor(side);
      return neighbor !== "." && neighbor !== "T" && !this.smellsMate(info, side);
    });
    this.isPouncing = prey !== undefined;
    const move = prey ?? this.comb(info);
    Wolf.scent[cellTowards(info, move)] = this.round;
    return move;
  }

  toString(): string {
    return this.isPouncing ? "B" : ".";
  }

  private comb(info: CritterInfo): number {
    const way = this.round % ROUNDS_PER_ROW === 0 ? SOUTH : WEST;
    return info.getNeighbor(way) === "." && !this.smellsMate(info, way) ? way : CENTER;
  }

  private smellsMate(info: CritterInfo, side: number): boolean {
    return (Wolf.scent[cellTowards(info, side)] ?? -1) >= this.round - 1;
  }
}

function cellTowards(info: CritterInfo, move: number): number {
  const width = info.getWidth();
  const height = info.getHeight();
  let x = info.getX();
  let y = info.getY();
  if (move === EAST) x = (x + 1) % width;
  if (move === WEST) x = (x + width - 1) % width;
  if (move === SOUTH) y = (y + 1) % height;
  if (move === NORTH) y = (y + height - 1) % height;
  return y * width + x;
}
