import { assignment, type Check } from "gradebox";
import { addValueChecks } from "./checks/add-value.js";
import { mergeChecks } from "./checks/merge.js";
import { moveBoardChecks } from "./checks/move-board.js";
import { moveLineChecks } from "./checks/move-line.js";
import { nextValueChecks } from "./checks/next-value.js";
import { play } from "./game/play.js";
import { simulate } from "./game/simulate.js";
import { findUnfinished, playGame, takeTurn } from "./game/tasks.js";

function prefixed(prefix: string, checks: Record<string, Check>): Record<string, Check> {
  return Object.fromEntries(
    Object.entries(checks).map(([id, check]) => [`${prefix}.${id}`, check]),
  );
}

export default assignment({
  title: "2048",
  provided: ["board"],
  checks: {
    ...prefixed("merge", mergeChecks),
    ...prefixed("next", nextValueChecks),
    ...prefixed("add", addValueChecks),
    ...prefixed("line", moveLineChecks),
    ...prefixed("move", moveBoardChecks),
  },
  tasks: { findUnfinished, takeTurn, playGame },
  commands: { play, simulate },
});
