// Yours to change, and not graded. Run it with: npx gradebox run playground.ts
// In VS Code, click left of a line's number in your code, come back here, and press F5 to stop there.
import { boardOf } from "./board";
import { moveValues } from "./Game2048";
import { moveAndMergeEqual } from "./Game2048Helper";

console.log(moveAndMergeEqual([2, null, 2, 4], (tile) => 2 * tile));

const board = boardOf("2 2 . 4 / . . . 2 / 4 4 4 . / 8 . . .");
console.log(`Before: ${board}`);
moveValues(board, "LEFT");
console.log(`After:  ${board}`);
