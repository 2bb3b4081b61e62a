// These run in the sandbox, and draw a Lion's directions by the ten thousand.
import type { Critter, CritterInfo } from "../../../assignments/critters/critter.js";
import { COMPASS, Senses } from "./support/senses.js";

type CritterClass = new (steps: number) => Critter;

const [WIDTH, HEIGHT] = [60, 50];

/** What a Lion sees on an empty plain. One of these serves a whole walk, which keeps a move cheap. */
class OpenPlain implements CritterInfo {
  x = 2;
  y = 2;

  getX(): number {
    return ((this.x % WIDTH) + WIDTH) % WIDTH;
  }

  getY(): number {
    return ((this.y % HEIGHT) + HEIGHT) % HEIGHT;
  }

  getWidth(): number {
    return WIDTH;
  }

  getHeight(): number {
    return HEIGHT;
  }

  getNeighbor(direction: number): string {
    return new Senses(0, WIDTH, HEIGHT, "....", "L").getNeighbor(direction);
  }
}

const [NORTH, EAST, SOUTH, WEST] = COMPASS;

/**
 * Walks one move, and gives its direction as a digit: 1 to 4, clockwise from the north, and 9 for
 * anything else.
 */
function stride(lion: Critter, plain: OpenPlain): number {
  switch (lion.getMove(plain)) {
    case NORTH:
      plain.y--;
      return 1;
    case EAST:
      plain.x++;
      return 2;
    case SOUTH:
      plain.y++;
      return 3;
    case WEST:
      plain.x--;
      return 4;
    default:
      return 9;
  }
}

/** The directions of a new Lion's first three runs, a digit for each. */
export function firstPicks(Lion: CritterClass): (steps: number) => number {
  const plain = new OpenPlain();
  return (steps) => {
    const lion = new Lion(steps);
    let digits = stride(lion, plain);
    for (let run = 1; run < 3; run++) {
      for (let move = 1; move < steps; move++) stride(lion, plain);
      digits = 10 * digits + stride(lion, plain);
    }
    return digits;
  };
}

/** The direction of the next move of a Lion that picks every time. One Lion lasts a game. */
export function nextPick(Lion: CritterClass): () => number {
  const plain = new OpenPlain();
  let lion: Critter;
  let moves = 0;
  return () => {
    if (moves++ % 1000 === 0) lion = new Lion(1);
    return stride(lion, plain);
  };
}
