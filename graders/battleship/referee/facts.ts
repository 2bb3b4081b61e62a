import type { Facts } from "gradebox";
import { otherSeat, type Battle, type Seat } from "../rules/battle.js";
import { cellAt, LINES } from "../rules/board.js";
import type { Ocean } from "../rules/ocean.js";

/** For each ship that went down, the shots from the first that hit it to the one that sank it. */
function shotsToSink(ocean: Ocean): number[] {
  return ocean.fleet
    .filter((ship) => ocean.hitsLeft(ship) === 0)
    .map(({ cells }) => cells.map((cell) => ocean.shots.indexOf(cell)))
    .map((turns) => Math.max(...turns) - Math.min(...turns) + 1);
}

/** How one seat shot and where it put its ships, in a battle that has just been won. */
export function factsOf(battle: Battle, seat: Seat): Facts {
  const [home, target] = [battle.oceans[seat], battle.oceans[otherSeat(seat)]];
  const firstHit = target.results.findIndex(({ outcome }) => outcome !== "miss");
  const sinkings = shotsToSink(target);
  const measures: Record<string, number> = { "Ships sunk": sinkings.length };
  if (firstHit >= 0) measures["Shots to the first hit"] = firstHit + 1;
  if (sinkings.length > 0) {
    const total = sinkings.reduce((sum, shots) => sum + shots);
    measures["Shots to sink a ship, from its first hit"] = total / sinkings.length;
  }
  if (target.afloat === 0) measures["Shots to sink the fleet, when it won"] = target.shots.length;
  const ships = LINES.map((row) =>
    LINES.map((column) => (home.shipAt(cellAt({ row, column })) ? 1 : 0)),
  );
  return { measures, maps: { "Where its ships lie": ships } };
}
