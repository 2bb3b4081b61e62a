// Yours to change, and not graded. Run it with: npx gradebox run playground.ts
// In VS Code, click left of a line's number in Bear.ts, come back here, and press F5 to stop there.
import { Bear } from "./Bear";
import type { Critter } from "./critter";
import { infoOf, nameOf } from "./test-helpers";

const critter: Critter = new Bear();
for (let round = 1; round <= 4; round++) {
  const move = critter.getMove(infoOf({ x: 5, y: 5, east: "L" }));
  console.log(`Round ${round}: ${nameOf(move)}`);
}
