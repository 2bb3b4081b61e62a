import { EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST } from "./critter";
import type { Color, CritterInfo } from "./critter";
import { Stone } from "./Stone";

/** Finds its way by how far it is from home, and counts no moves. */
export class Tiger extends Stone {
  private home?: { x: number; y: number };
  private fights = 0;

  constructor(private readonly color: Color) {
    super();
  }

  fight(): number {
    return this.fights++ % 2 === 0 ? SCISSORS : PAPER;
  }

  getColor(): Color {
    return this.color;
  }

  getMove(info: CritterInfo): number {
    this.home ??= { x: info.getX(), y: info.getY() };
    const left = (this.home.x - info.getX() + info.getWidth()) % info.getWidth();
    const down = (info.getY() - this.home.y + info.getHeight()) % info.getHeight();
    if (left === 0 && down < 5) return SOUTH;
    if (down === 5 && left < 5) return WEST;
    return down > 0 ? NORTH : EAST;
  }

  toString(): string {
    return "T";
  }
}
