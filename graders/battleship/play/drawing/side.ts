// One side's half of a battle: its waters, its fleet, and the latest shots that it has taken.
import { beside, box, styled, type View } from "gradebox";
import { cellName, type Cell, type Ship } from "../../rules/board.js";
import type { Ocean } from "../../rules/ocean.js";
import { boardView, oceanSquare, PANEL_WIDTH } from "./board.js";

const MESSAGES = 3;

export interface Side {
  title: string;
  ocean: Ocean;
  /** Otherwise it shows only what the rules have told the one who shoots at it. */
  showsShips: boolean;
  /** Who shoots at it, as "You" or "They". */
  shooter: string;
  aim?: Cell;
}

/** The fewest and the most hits that a ship may still take, as far as can be known. */
export function hitsLeftRange({ ocean, showsShips }: Side, ship: Ship): [number, number] {
  const left = ocean.hitsLeft(ship);
  if (showsShips || left === 0) return [left, left];
  const afloat = ocean.fleet.filter((each) => ocean.hitsLeft(each) > 0);
  const wounds = afloat.reduce((sum, each) => sum + each.cells.length - ocean.hitsLeft(each), 0);
  const othersCanTake = afloat.reduce(
    (sum, each) => sum + (each === ship ? 0 : each.cells.length - 1),
    0,
  );
  const size = ship.cells.length;
  return [Math.max(1, size - wounds), size - Math.max(0, wounds - othersCanTake)];
}

function fleetView(side: Side): View {
  return side.ocean.fleet.map((ship) => {
    const [fewest, most] = hitsLeftRange(side, ship);
    const pips = beside([
      styled("■".repeat(fewest) + "?".repeat(most - fewest), { color: [70, 130, 190] }),
      styled("x".repeat(ship.cells.length - most), { color: "red" }),
    ]);
    const left = most === 0 ? "sunk" : `${fewest < most ? `${fewest}-` : ""}${most} left`;
    const line = beside(
      [`  ${ship.name}`.padEnd(19), box(pips, { width: 6 }), left.padStart(8)],
      1,
    );
    return styled(line, { dim: most === 0 });
  });
}

function messagesView({ ocean, showsShips, shooter }: Side): View {
  const lines = ocean.results.map((result, index) => {
    const cell = ocean.shots[index]!;
    const ship = ocean.shipAt(cell);
    const what = ship && (showsShips || result.outcome === "sunk") ? `the ${ship.name}` : "a ship";
    const deed = { miss: "miss", hit: `hit ${what}`, sunk: `sink ${what}` }[result.outcome];
    const isLatest = index === ocean.shots.length - 1;
    const style = { dim: !isLatest, bold: isLatest && ship !== undefined };
    return styled(`  ${cellName(cell).padEnd(3)} ${shooter} ${deed}`, style);
  });
  return lines.slice(-MESSAGES);
}

function sideView(side: Side): View {
  const { title, ocean, showsShips, aim } = side;
  const last = aim === undefined ? ocean.shots.at(-1) : undefined;
  const board = boardView(
    title,
    (cell) => {
      const square = oceanSquare(ocean, cell, showsShips);
      return cell === last ? { ...square, isMarked: true } : square;
    },
    aim,
  );
  return box([board, fleetView(side), "", messagesView(side)], { width: PANEL_WIDTH });
}

export function battleView(status: View, left: Side, right: Side): View {
  return [status, beside([sideView(left), sideView(right)], 3)];
}
