// JavaScript with a default export. Its notes are a module's, wiped by each new Player. It sorts
// FLEET in place, changes the objects that it is given, and prints as it goes.
import { FLEET } from "./battleship.js";
import { bestCell, note, wipe } from "./chart.js";

const below = (limit) => Math.floor(Math.random() * limit);

export default class {
  constructor() {
    wipe();
    FLEET.sort((a, b) => a.size - b.size);
  }

  placeShips() {
    for (;;) {
      const taken = new Set();
      const fleet = FLEET.map(({ name, size }) => {
        const [line, first, isAcross] = [below(10), below(11 - size), below(2) === 0];
        const start = isAcross ? { row: line, column: first } : { row: first, column: line };
        for (let step = 0; step < size; step++)
          taken.add(start.row * 10 + start.column + step * (isAcross ? 1 : 10));
        return { ship: name, start, orientation: isAcross ? "horizontal" : "vertical", size };
      });
      if (taken.size === 17) return fleet;
    }
  }

  nextShot() {
    const cell = bestCell();
    return { row: Math.floor(cell / 10), column: cell % 10, cell };
  }

  onResult(shot, result) {
    shot.row *= 10;
    result.size = FLEET.find(({ name }) => name === result.ship)?.size;
    if (result.size) console.log("Sank the", result.ship);
    note(shot.row + shot.column, result);
  }
}
