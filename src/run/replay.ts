import { join } from "node:path";
import { loadAssignment } from "../../assignment/load.js";
import { publicName, publicOutcome } from "../../report/tournament/public-view.js";
import { renderReplayPage } from "../../report/tournament/replay-page.js";
import { requireOutputFile, writeOutput } from "../../storage/output.js";
import { printable } from "../../text/printable.js";
import { findGame } from "../../tournament/archive.js";
import { endsAlike, recordGame } from "../../tournament/featured.js";
import { createPool } from "../../work/pool.js";
import { warn } from "../output.js";

export async function replayAction(
  seed: number,
  dir: string | undefined,
  flags: { html?: string },
): Promise<void> {
  const { out, assignment, entrants, game } = findGame(seed, dir);
  const path = flags.html ?? join(out, `replay-${seed}.html`);
  requireOutputFile(path, "page");
  const pack = await loadAssignment(assignment);
  const executor = createPool(pack, { jobs: 1 });
  const outcome = await recordGame(game, entrants, executor).finally(() => executor.close());

  const note = publicOutcome({ ...outcome, seats: game.seats, seed }, entrants);
  if (!endsAlike(game, outcome)) {
    const cause = "The assignment has changed since, or an entry is close to its limits.";
    warn(`This is not the game that was ranked. ${cause}\nThen: ${publicOutcome(game, entrants)}`);
  }
  const lines = [note];
  if (outcome.replay) {
    const page = renderReplayPage({
      title: `${pack.outline.title}, game ${seed}`,
      names: game.seats.map((entrant) => publicName(entrants[entrant]!)),
      replay: outcome.replay,
      replayScript: pack.replayScript,
      note,
    });
    writeOutput(path, "page", page);
    lines.push(`The page is ${path}`);
  } else {
    const cause = outcome.forfeit ? "A forfeit leaves no" : `${pack.id} makes no`;
    lines.push(`${cause} recording, so no page was written.`);
  }
  process.stdout.write(`${printable(lines.join("\n"))}\n`);
}
