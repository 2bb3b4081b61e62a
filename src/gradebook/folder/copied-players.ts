import type { Pack } from "../../grading/assignment/types.js";
import type { Reading } from "../../intake/types.js";
import type { CopiedPlayer, PlayerFinder } from "../../similarity/players.js";

/** The parser is loaded at the first need: not without players, nor when all results are stored. */
export function copyFinder({
  players,
  starter,
}: Pack): (reading: Reading) => Promise<CopiedPlayer | undefined> {
  let finder: Promise<PlayerFinder> | undefined;
  return async (reading) => {
    if (reading.status !== "read" || players.length === 0) return undefined;
    finder ??= import("../../similarity/players.js").then(({ playerFinder }) =>
      playerFinder(players, starter),
    );
    return (await finder)(reading.sources);
  };
}
