import { join } from "node:path";
import { expect, it } from "vitest";
import { tournament } from "../../src/cli/api.js";
import { scratchFolder } from "../support/folders.js";
import { everythingIn, pageData } from "../support/replays.js";

const THROWS = '{ throw new Error("private words"); }';
const wolf = (slip) => `import { Color, NORTH, EAST, ROCK } from "./critter";
export class Wolf {
  fight() { return ROCK; }
  getColor() { return Color.RED; }
  getMove() { this.hasMoved = true; return Math.random() < 0.5 ? NORTH : EAST; }
  toString() { return "w"; }
  ${slip}
}`;
const captain = (slip) => `import { FLEET } from "./battleship";
export class Player {
  shots = 0;
  placeShips() { return FLEET.map(({ name }, row) => ({ ship: name, start: { row, column: 0 }, orientation: "horizontal" })); }
  nextShot() { return { row: Math.floor(this.shots / 10), column: this.shots++ % 10 }; }
  onResult() {}
  ${slip}
}`;

it.each([
  ["critters", `getMove() ${THROWS}`, "Threw an error in getMove."],
  ["critters", `fight() ${THROWS}`, "Threw an error in fight."],
  [
    "critters",
    `toString() { if (this.hasMoved) ${THROWS} return "w"; }`,
    "Threw an error in toString.",
  ],
  ["critters", 'getMove() { return "private words"; }', "Broke a rule of the game in getMove."],
  ["battleship", `constructor() ${THROWS}`, "Threw an error in the constructor."],
  ["battleship", `onResult() ${THROWS}`, "Threw an error in onResult."],
  ["battleship", "placeShips() { return []; }", "Broke a rule of the game in placeShips."],
  ["battleship", "nextShot() { process.exit(1); }", "Called process.exit in nextShot."],
])("%s publishes of %s only: %s", async (assignment, slip, reason) => {
  const [file, entry] = assignment === "critters" ? ["Wolf.ts", wolf] : ["Player.ts", captain];
  const source = scratchFolder({
    [`right/${file}`]: entry(""),
    [`wrong/${file}`]: entry(slip),
    [`unloadable/${file}`]: THROWS,
  });
  const out = scratchFolder();
  await tournament({ assignment, source, out, games: 1, seed: 1, jobs: 1 });
  expect(pageData(join(out, "public/index.html")).reasons).toEqual([reason]);
  expect(everythingIn(join(out, "public"))).not.toContain("private words");
});
