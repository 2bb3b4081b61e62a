import { join } from "node:path";
import { requireOutputFile, writeOutput } from "../../base/storage/output.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { createPool } from "../../grading/workers/pool.js";
import { findGame } from "../../tournament/archive.js";
import { publicNames } from "../../tournament/pages/namesakes.js";
import { publicOutcome } from "../../tournament/pages/public-view.js";
import { renderReplayPage } from "../../tournament/pages/replay-page.js";
import { endsAlike, NO_FRAMES, recordGame } from "../../tournament/record.js";

export interface Replayed {
  assignment: string;
  /** How the game ended, in a sentence. */
  outcome: string;
  /** How it ended in the tournament, if that was different. */
  ranked?: string;
  /** Absent if the game left no recording. */
  page?: string;
}

/** Plays one game of a finished tournament again, and writes it as a page. */
export async function replay(
  numberOrSeed: number,
  dir: string | undefined,
  html: string | undefined,
): Promise<Replayed> {
  const { out, assignment, entrants, games, game } = findGame(numberOrSeed, dir);
  const path = html ?? join(out, `replay-${numberOrSeed}.html`);
  requireOutputFile(path, "page");
  const pack = await loadAssignment(assignment);
  const executor = createPool(pack, { jobs: 1 });
  const outcome = await recordGame(game, entrants, executor).finally(() => executor.close());

  const everyName = publicNames(entrants);
  const { seats, seed } = game;
  const names = seats.map((entrant) => everyName.get(entrants[entrant]!.id)!);
  const result = publicOutcome({ ...outcome, seats, seed }, names);
  const ranked = endsAlike(game, outcome) ? undefined : publicOutcome(game, names);
  const told = { assignment: pack.id, outcome: result, ranked };
  const replay = outcome.replay ?? (outcome.forfeit && NO_FRAMES);
  if (!replay) return told;
  const title = `${pack.outline.title}, game ${games.indexOf(game) + 1}`;
  const { replayScript } = pack;
  const isForfeit = outcome.forfeit !== undefined;
  const page = renderReplayPage({ title, names, replay, result, isForfeit, replayScript });
  writeOutput(path, "page", page);
  return { ...told, page: path };
}
