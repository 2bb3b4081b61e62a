import { basename, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { withFolderLock } from "../../base/storage/lock.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { keepSeed } from "../../base/storage/seed.js";
import { plural } from "../../base/text/plural.js";
import { packagedId } from "../../grading/assignment/locate.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { Aliases } from "../../tournament/aliases.js";
import { defaultFolder, earlierSeed, stateFolder, writeArchive } from "../../tournament/archive.js";
import { EarlyReplays, MOST_GAMES_TO_RECORD_EARLY } from "../../tournament/early-replays.js";
import {
  admitClass,
  drawOrder,
  landmarksOf,
  requireTwo,
  type Field,
} from "../../tournament/entrants.js";
import { Journal } from "../../tournament/journal.js";
import { DEFAULT_GAMES, MOST_GAMES } from "../../tournament/limits.js";
import { standingsCsv } from "../../tournament/pages/standings-csv.js";
import { playTournament } from "../../tournament/play.js";
import { resultOf } from "../../tournament/standings.js";
import type { TournamentResult } from "../../tournament/types.js";
import type { TournamentOptions } from "../api-types.js";
import { openExecutor } from "./executor.js";
import { openGroupedClass } from "./grouped-class.js";
import { requireOutsideSource } from "./out-folder.js";
import {
  PAGE,
  publicFolder,
  publishTournament,
  requirePublicFolder,
} from "./publish-tournament.js";

export async function holdTournament(
  options: TournamentOptions,
): Promise<{ result: TournamentResult; page: string; folder?: string }> {
  requireWhole("games", options.games, 1, MOST_GAMES);
  requireWhole("seed", options.seed, 0, Number.MAX_SAFE_INTEGER);
  requireWhole("jobs", options.jobs, 1, 256);
  const isPublished = options.replays !== false;
  if (options.allReplays && !isPublished) {
    throw new UserError("Give --all-replays or --no-replays, not both.");
  }
  const pack = await loadAssignment(options.assignment);
  if (!pack.outline.hasGame) {
    throw new UserError(`${pack.id} has no two-player game, so it cannot hold a tournament.`);
  }
  const out = options.out ?? defaultFolder(pack.id);
  requireOutsideSource(out, options.source);
  requireOutputFolder(out, {
    page: PAGE,
    others: ["standings.json", "standings.csv"],
    signs: [basename(stateFolder(out))],
  });
  if (isPublished) requirePublicFolder(out);
  const executor = await openExecutor(pack, options);
  try {
    const field = await gatherField(pack, executor, options);
    const result = await withFolderLock(stateFolder(out), () =>
      playAndPublish(pack, executor, field, out, options),
    );
    return { result, page: join(out, PAGE), folder: isPublished ? publicFolder(out) : undefined };
  } finally {
    await executor.close();
  }
}

function requireWhole(name: string, value: number | undefined, least: number, most: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new UserError(`${name} is ${value}. Give a whole number from ${least} to ${most}.`);
}

async function gatherField(
  pack: Pack,
  executor: Executor,
  options: TournamentOptions,
): Promise<Field & { notes: string[] }> {
  const landmarks = options.landmarks ? landmarksOf(pack) : [];
  const intake = await openGroupedClass(options.source, wantedBy(pack), options);
  try {
    const notes = [
      ...intake.notes,
      ...intake.strays.map((stray) => `${stray} belongs to no entrant.`),
    ];
    if (!options.anonymous) for (const note of notes) options.onNote?.(note);
    const { entrants, absentees } = await admitClass(intake.submissions, executor);
    const field = { entrants: [...entrants, ...landmarks], absentees };
    return { ...requireTwo(field, pack, options.anonymous), notes };
  } finally {
    await intake.close();
  }
}

async function playAndPublish(
  pack: Pack,
  executor: Executor,
  field: Field & { notes: string[] },
  out: string,
  options: TournamentOptions,
): Promise<TournamentResult> {
  const seed = keepSeed(stateFolder(out), options, earlierSeed(out));
  const aliases = new Aliases(out);
  const { entrants: listed, absentees } = options.anonymous ? aliases.giveTo(field, seed) : field;
  const entrants = drawOrder(listed, seed);
  const gamesEach = options.games ?? DEFAULT_GAMES;
  const recordsEarly =
    options.replays !== false && (options.allReplays || gamesEach <= MOST_GAMES_TO_RECORD_EARLY);
  const plan = {
    entrants,
    seed,
    executor,
    gamesEach,
    earlyReplays: recordsEarly ? new EarlyReplays() : undefined,
    journal: new Journal(stateFolder(out), pack.fingerprint),
    onProgress: options.onProgress,
  };
  const played = await playTournament(plan);
  const { games } = played;
  const result = resultOf(pack.id, plan, played, absentees);
  if (options.anonymous && field.notes.length > 0) {
    result.notes = field.notes;
    options.onNote?.(
      `See "notes" in standings.json for ${plural(field.notes.length, "remark")} on the download or the roster, which may name students.`,
    );
  }

  const assignment = packagedId(options.assignment) ?? resolve(options.assignment);
  writeArchive(out, { assignment, entrants, games });
  writeAtomically(join(out, "standings.json"), `${JSON.stringify(result, null, 2)}\n`);
  writeAtomically(join(out, "standings.csv"), standingsCsv(result));
  await publishTournament({ pack, plan, played, result }, out, options);
  return result;
}
