// A vertical ship may start one row too low.
import { FLEET } from "./battleship";
import { Gunner } from "./Gunner";

const below = (limit) => Math.floor(Math.random() * limit);

export class Player extends Gunner {
  placeShips() {
    const taken = new Set();
    const placements = [];
    for (const { name, size } of FLEET) {
      for (;;) {
        const across = Math.random() < 0.5;
        const row = below(across ? 10 : 12 - size);
        const column = below(across ? 11 - size : 10);
        const cells = Array.from({ length: size }, (_, step) =>
          across ? `${row},${column + step}` : `${row + step},${column}`,
        );
        if (cells.some((cell) => taken.has(cell))) continue;
        cells.forEach((cell) => taken.add(cell));
        placements.push({
          ship: name,
          start: { row, column },
          orientation: across ? "horizontal" : "vertical",
        });
        break;
      }
    }
    return placements;
  }
}
