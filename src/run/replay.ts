import { join } from "node:path";
import { loadAssignment } from "../work/load-assignment.js";
import { publicName, publicOutcome } from "../report/tournament/public-view.js";
import { renderReplayPage } from "../report/tournament/replay-page.js";
import { requireOutputFile, writeOutput } from "../storage/output.js";
import { findGame } from "../tournament/archive.js";
import { endsAlike, recordGame } from "../tournament/record.js";
import { createPool } from "../work/pool.js";

export interface Replayed {
  assignment: string;
  /** How the game ended, in a sentence. */
  outcome: string;
  /** How it ended in the tournament, if that was different. */
  ranked?: string;
  isForfeit: boolean;
  /** Absent if the game left no recording. */
  page?: string;
}

/** Plays one game of a finished tournament again, and writes it as a page. */
export async function replay(
  seed: number,
  dir: string | undefined,
  html: string | undefined,
): Promise<Replayed> {
  const { out, assignment, entrants, game } = findGame(seed, dir);
  const path = html ?? join(out, `replay-${seed}.html`);
  requireOutputFile(path, "page");
  const pack = await loadAssignment(assignment);
  const executor = createPool(pack, { jobs: 1 });
  const outcome = await recordGame(game, entrants, executor).finally(() => executor.close());

  const note = publicOutcome({ ...outcome, seats: game.seats, seed }, entrants);
  const ranked = endsAlike(game, outcome) ? undefined : publicOutcome(game, entrants);
  const told = { assignment: pack.id, outcome: note, ranked, isForfeit: !!outcome.forfeit };
  if (!outcome.replay) return told;
  const page = renderReplayPage({
    title: `${pack.outline.title}, game ${seed}`,
    names: game.seats.map((entrant) => publicName(entrants[entrant]!)),
    replay: outcome.replay,
    replayScript: pack.replayScript,
    note,
  });
  writeOutput(path, "page", page);
  return { ...told, page: path };
}
