import { assignment } from "gradebox";
import { addValueChecks } from "./checks/add-value.js";
import { mergeChecks } from "./checks/merge.js";
import { moveBoardChecks } from "./checks/move-board.js";
import { moveLineChecks } from "./checks/move-line.js";
import { nextValueChecks } from "./checks/next-value.js";
import { play } from "./game/play.js";
import { simulate } from "./game/simulate.js";
import { findUnfinished, playGame, takeTurn } from "./game/tasks.js";

export default assignment({
  title: "2048",
  provided: ["board"],
  checks: {
    merge: mergeChecks,
    next: nextValueChecks,
    add: addValueChecks,
    line: moveLineChecks,
    move: moveBoardChecks,
  },
  tasks: { findUnfinished, takeTurn, playGame },
  commands: { play, simulate },
});
