import { EDGES, fleetsCovering } from "./checks/awkward-fleets.js";
import { legalFleets, placementChecks } from "./checks/placement.js";
import { shootingChecks, sinksFleets } from "./checks/shooting.js";
import { CELLS } from "./rules/board.js";

/** A public check has put a ship on each of the others. */
const INNER_CELLS = CELLS.filter((cell) => !EDGES.includes(cell));

export default {
  "placement.manyGames": legalFleets("stays legal over many more games", 150, 4, [
    placementChecks.legal,
  ]),
  "shooting.everyCell": sinksFleets("finds a ship on every cell", {
    points: 4,
    after: [shootingChecks.edges, shootingChecks.touching, shootingChecks.longGame],
    fleets: (random) => fleetsCovering(INNER_CELLS, random),
  }),
};
