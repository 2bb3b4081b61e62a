// Provided. Grading always uses its own copy of this file, so changing yours earns nothing.

// Use these by name. Their values are arbitrary, and the checks also run with other values.
export const NORTH: number = -2;
export const SOUTH: number = 4;
export const EAST: number = 3;
export const WEST: number = 19;
/** Not moving, or the cell that the critter itself is on. */
export const CENTER: number = 11;

export const ROCK: number = 28;
export const PAPER: number = -10;
export const SCISSORS: number = 55;

/** The same constants, for those who prefer to write `Critter.NORTH`. */
export const Critter = { NORTH, SOUTH, EAST, WEST, CENTER, ROCK, PAPER, SCISSORS };

/** An animal in the world. The world calls these methods; you only answer. */
export interface Critter {
  /** ROCK, PAPER or SCISSORS, against the critter that is shown as `opponent`. */
  fight(opponent: string): number;
  getColor(): Color;
  /** NORTH, SOUTH, EAST, WEST or CENTER. It is asked once a round. */
  getMove(info: CritterInfo): number;
  /** The one character that stands for this critter. */
  toString(): string;
}

/** What a critter can see when it is its turn. */
export interface CritterInfo {
  /** From 0 at the left edge. */
  getX(): number;
  /** From 0 at the top edge. */
  getY(): number;
  getWidth(): number;
  getHeight(): number;
  /** The character one step that way, or "." for an empty cell. CENTER gives your own. */
  getNeighbor(direction: number): string;
}

function channel(value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= 255) return value;
  throw new RangeError(`A Color takes whole numbers from 0 to 255, but was given ${String(value)}`);
}

/** A colour, which cannot be changed once it is made. */
export class Color {
  static readonly RED: Color = new Color(255, 0, 0);
  static readonly YELLOW: Color = new Color(255, 255, 0);
  static readonly GREEN: Color = new Color(0, 255, 0);
  static readonly BLUE: Color = new Color(0, 0, 255);
  static readonly GRAY: Color = new Color(128, 128, 128);
  static readonly DARK_GRAY: Color = new Color(64, 64, 64);
  static readonly LIGHT_GRAY: Color = new Color(192, 192, 192);
  static readonly BLACK: Color = new Color(0, 0, 0);
  static readonly WHITE: Color = new Color(255, 255, 255);
  static readonly ORANGE: Color = new Color(255, 200, 0);
  static readonly PINK: Color = new Color(255, 175, 175);
  static readonly CYAN: Color = new Color(0, 255, 255);
  static readonly MAGENTA: Color = new Color(255, 0, 255);

  private readonly red: number;
  private readonly green: number;
  private readonly blue: number;

  constructor(r: number, g: number, b: number) {
    this.red = channel(r);
    this.green = channel(g);
    this.blue = channel(b);
    if (new.target === Color) Object.freeze(this);
  }

  getRed(): number {
    return this.red;
  }

  getGreen(): number {
    return this.green;
  }

  getBlue(): number {
    return this.blue;
  }

  equals(other: Color): boolean {
    return (
      other instanceof Color &&
      this.red === other.red &&
      this.green === other.green &&
      this.blue === other.blue
    );
  }
}
