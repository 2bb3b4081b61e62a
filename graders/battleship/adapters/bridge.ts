// Runs in the sandbox. It makes the Player's calls, and turns questions and answers into numbers.
// It is told one result at a time, and never where a ship is.
import {
  BOARD_SIZE,
  FLEET,
  type BattleshipPlayer,
  type Coordinate,
  type Placement,
  type ShipName,
  type ShotResult,
} from "../../../assignments/battleship/battleship.js";
import { ODD, Order, ORIENTATIONS } from "../referee/orders.js";

const SHIPS = FLEET.map((ship) => ({ ...ship }));
const NAMES = SHIPS.map(({ name }) => name);

const isSmallInteger = (value: unknown): value is number =>
  typeof value === "number" && (value | 0) === value;
const isLine = (value: unknown): value is number =>
  isSmallInteger(value) && value >= 0 && value < BOARD_SIZE;

function writeFleet(fleet: unknown, memory: Int32Array): number {
  if (!Array.isArray(fleet) || fleet.length !== SHIPS.length) return ODD;
  for (let index = 0; index < SHIPS.length; index++) {
    const { ship, start, orientation } = Object(fleet[index]) as Placement;
    const { row, column } = Object(start) as Coordinate;
    const name = NAMES.indexOf(ship);
    const direction = ORIENTATIONS.indexOf(orientation);
    if (name < 0 || direction < 0 || !isSmallInteger(row) || !isSmallInteger(column)) return ODD;
    memory[4 * index] = name;
    memory[4 * index + 1] = row;
    memory[4 * index + 2] = column;
    memory[4 * index + 3] = direction;
  }
  return 0;
}

/** Another order harms nobody, so sorting or shuffling the list is let pass. */
function isFleetWhole(): boolean {
  let found = 0;
  for (let index = 0; index < FLEET.length; index++) {
    const at = NAMES.indexOf(FLEET[index]?.name as ShipName);
    if (at >= 0 && FLEET[index]!.size === SHIPS[at]!.size) found |= 1 << at;
  }
  return FLEET.length === SHIPS.length && found === (1 << SHIPS.length) - 1;
}

function mendFleet(): 0 | unknown[] {
  if (isFleetWhole()) return 0;
  return (FLEET as unknown[]).splice(0, FLEET.length, ...SHIPS.map((ship) => ({ ...ship })));
}

function resultOf(order: number): ShotResult {
  if (order >= Order.Sunk) return { outcome: "sunk", ship: NAMES[order - Order.Sunk]! };
  return { outcome: order === Order.Hit ? "hit" : "miss" };
}

export function bridge(Player: new () => BattleshipPlayer) {
  return (memory: Int32Array) => {
    let player: BattleshipPlayer;
    let answer: unknown;
    let row = 0;
    let column = 0;
    return (order: number): unknown => {
      switch (order) {
        case Order.NewPlayer:
          mendFleet();
          player = new Player();
          return 0;
        case Order.PlaceShips:
          return writeFleet((answer = player.placeShips()), memory);
        case Order.NextShot:
          ({ row, column } = Object((answer = player.nextShot())) as Coordinate);
          return isLine(row) && isLine(column) ? row * BOARD_SIZE + column : ODD;
        case Order.LastAnswer:
          return [answer];
        case Order.MendFleet:
          return mendFleet();
        case Order.Draw:
          return Math.random();
        default:
          // Both objects are new, so the Player may keep or change them.
          player.onResult({ row, column }, resultOf(order));
          return 0;
      }
    };
  };
}
