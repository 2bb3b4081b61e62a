import { Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";
import { Head } from "../../world/protocol.js";
import { refuseDirection } from "./senses.js";

const { NORTH, EAST, SOUTH, WEST, CENTER } = Critter;

/** The neighbours clockwise from the north, and then the critter itself. */
export type Around = readonly [string, string, string, string, string];
export type ViewClass = new (head: number, around: Around) => CritterInfo;

/** A view holds only what one critter saw at one turn, so keeping it shows nothing new. */
export function viewClass(width: number, height: number): ViewClass {
  return class CritterInfo {
    // Declared, not defined: field initialisers would double the cost of making one.
    declare private readonly head: number;
    declare private readonly around: Around;

    constructor(head: number, around: Around) {
      this.head = head;
      this.around = around;
    }

    getX(): number {
      return (this.head >> Head.XShift) & Head.Byte;
    }

    getY(): number {
      return (this.head >> Head.YShift) & Head.Byte;
    }

    getWidth(): number {
      return width;
    }

    getHeight(): number {
      return height;
    }

    getNeighbor(direction: number): string {
      return this.around[
        direction === NORTH
          ? 0
          : direction === EAST
            ? 1
            : direction === SOUTH
              ? 2
              : direction === WEST
                ? 3
                : direction === CENTER
                  ? 4
                  : refuseDirection(direction)
      ];
    }
  };
}
