// It takes the ships out of FLEET itself.
import { FLEET } from "./battleship";
import { Gunner } from "./Gunner";

const below = (limit) => Math.floor(Math.random() * limit);

export class Player extends Gunner {
  placeShips() {
    const taken = new Set();
    const placements = [];
    while (FLEET.length > 0) {
      const { name, size } = FLEET.pop();
      for (;;) {
        const across = Math.random() < 0.5;
        const row = below(across ? 10 : 11 - size);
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
