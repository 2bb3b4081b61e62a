import { plural, show, type Failure } from "gradebox";
import {
  BOARD_SIZE,
  cellAt,
  FLEET,
  isOnBoard,
  placesOf,
  type Coordinate,
  type Placement,
  type Ship,
} from "../rules/board.js";
import { drawPlacements } from "./drawing.js";

export const WHOLE_NUMBERS = `{ row, column }, both whole numbers from 0 to ${BOARD_SIZE - 1}`;
const SHAPE =
  'Each placement in the array looks like { ship: "Cruiser", start: { row: 1, column: 2 }, orientation: "horizontal" }.';
const NAMES = FLEET.map(({ name }) => name);

export function isCoordinate(value: unknown): value is Coordinate {
  const { row, column } = Object(value) as Coordinate;
  return Number.isInteger(row) && Number.isInteger(column);
}

function faultInShape(placement: unknown): Failure | undefined {
  const { ship, start, orientation } = Object(placement) as Placement;
  const wrong = (field: string, expected: string): Failure => ({
    reason: `One of the placements has no proper "${field}".`,
    expected: `${field}: ${expected}`,
    actual: show(placement),
    hint: SHAPE,
  });
  if (!NAMES.includes(ship)) return wrong("ship", NAMES.map((name) => show(name)).join(" or "));
  if (!isCoordinate(start)) return wrong("start", WHOLE_NUMBERS);
  if (orientation !== "horizontal" && orientation !== "vertical")
    return wrong("orientation", '"horizontal" or "vertical"');
  return undefined;
}

function faultInRoll(placements: Placement[]): Failure | undefined {
  for (const name of NAMES) {
    const count = placements.filter(({ ship }) => ship === name).length;
    if (count === 1) continue;
    return {
      reason: `The ${name} is ${count === 0 ? "missing" : `placed ${plural(count, "time")}`}.`,
      expected: "each ship of FLEET, once",
      actual: show(placements.map(({ ship }) => ship)),
      drawing: drawPlacements(placements.slice(0, 2 * NAMES.length)),
    };
  }
  return undefined;
}

/** The ships that `placeShips` gave, in the order of FLEET, or else what is wrong with them. */
export function readFleet(answer: unknown): Ship[] | Failure {
  if (!Array.isArray(answer)) {
    const expected = `an array of ${NAMES.length} placements`;
    return {
      reason: "placeShips must return an array.",
      expected,
      actual: show(answer),
      hint: SHAPE,
    };
  }
  for (const placement of answer) {
    const failure = faultInShape(placement);
    if (failure) return failure;
  }
  const placements = answer as Placement[];
  const failure = faultInRoll(placements);
  if (failure) return failure;

  const fleet: Ship[] = [];
  const owners: Placement[] = [];
  for (const placement of placements) {
    const illegal = (problem: string, others: Placement[]): Failure => ({
      reason: `The ${placement.ship} ${problem}.`,
      actual: show(placement),
      drawing: drawPlacements([...others, placement], placement),
    });
    const places = placesOf(placement);
    if (!places.every(isOnBoard)) return illegal("does not fit on the board", []);
    const cells = places.map(cellAt);
    for (const cell of cells) {
      const owner = owners[cell];
      if (owner) return illegal(`overlaps the ${owner.ship}`, [owner]);
      owners[cell] = placement;
    }
    fleet[NAMES.indexOf(placement.ship)] = { name: placement.ship, cells };
  }
  return fleet;
}
