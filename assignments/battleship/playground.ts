// Yours to change, and not graded. Run it with: npx gradebox run playground.ts
// In VS Code, click left of a line's number in Player.ts, come back here, and press F5 to stop there.
import { Player } from "./Player";
import { BOARD, shootAt } from "./test-helpers";

const player = new Player();
console.log(player.placeShips());

const turns = shootAt(BOARD, player);
console.table(turns);
console.log(`The fleet sank in ${turns.length} shots.`);
