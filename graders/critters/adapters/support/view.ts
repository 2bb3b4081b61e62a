import { Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";
import { Head } from "../../world/protocol.js";
import { refuseDirection } from "./senses.js";

const { NORTH, EAST, SOUTH, WEST, CENTER } = Critter;

/** The neighbours clockwise from the north, and then the critter itself. */
export type Around = readonly [string, string, string, string, string];

interface View extends CritterInfo {
  head: number;
  around: Around;
}

function getX(this: View): number {
  return (this.head >> Head.XShift) & Head.Byte;
}

function getY(this: View): number {
  return (this.head >> Head.YShift) & Head.Byte;
}

function getNeighbor(this: View, direction: number): string {
  const { around } = this;
  if (direction === NORTH) return around[0];
  if (direction === EAST) return around[1];
  if (direction === SOUTH) return around[2];
  if (direction === WEST) return around[3];
  return direction === CENTER ? around[4] : refuseDirection(direction);
}

/**
 * A view holds only what one critter saw at one turn, so keeping it shows nothing new. It is a plain
 * object, as a class would be a new one in each game, and V8 would drop the code it had compiled.
 */
export function viewMaker(width: number, height: number): (head: number, around: Around) => View {
  const getWidth = (): number => width;
  const getHeight = (): number => height;
  return (head, around) => ({ head, around, getX, getY, getWidth, getHeight, getNeighbor });
}
