import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/storage/atomic.js";
import { filesUnder, removeFile } from "../../base/storage/folders.js";
import { isOfKind, requireOutputFolder } from "../../base/storage/output.js";
import { plural } from "../../base/text/plural.js";
import { packReplay } from "../../checks/games/packed-replay.js";
import type { Pack } from "../../grading/assignment/types.js";
import { stateFolder } from "../../tournament/archive.js";
import { pickFeatured, withinBudget, type FeaturedGame } from "../../tournament/featured.js";
import { pickHighlights } from "../../tournament/highlights.js";
import { publicView } from "../../tournament/pages/public-view.js";
import { renderTournamentPage, type Billed } from "../../tournament/pages/tournament-page.js";
import type { TournamentPlan, Played } from "../../tournament/play.js";
import { NO_FRAMES, recordGames } from "../../tournament/record.js";
import { Recordings } from "../../tournament/recordings.js";
import type { PlayedGame, TournamentResult } from "../../tournament/types.js";
import type { TournamentOptions } from "../api-types.js";

export const PAGE = "tournament.html";
const [PUBLIC, INDEX, REPLAYS] = ["public", "index.html", "replays"];

export interface Finished {
  pack: Pack;
  plan: TournamentPlan;
  played: Played;
  result: TournamentResult;
}

export function publicFolder(out: string): string {
  return join(out, PUBLIC);
}

export function requirePublicFolder(out: string): void {
  requireOutputFolder(publicFolder(out), { page: INDEX });
}

/** Records the games that the class can watch, and writes the pages. */
export async function publishTournament(
  { pack, plan, played, result }: Finished,
  out: string,
  options: TournamentOptions,
): Promise<void> {
  const { entrants, journal } = plan;
  const { games } = played;
  const { standings, notEntered } = result;
  const isPublished = options.replays !== false;
  const drawn = pack.replayScript ? games.filter(({ unplayed }) => !unplayed) : [];
  const featured = pickFeatured(entrants, drawn, standings);
  const highlights = isPublished ? pickHighlights(entrants, drawn, standings) : [];
  const chosen = new Set([...featured, ...highlights.flat()].map(({ game }) => game));
  const wanted = options.allReplays ? drawn : drawn.filter((game) => chosen.has(game));

  const recordings = new Recordings(join(publicFolder(out), REPLAYS), stateFolder(out));
  const keyOf = ({ seats, seed }: PlayedGame): string =>
    journal.keyOf([entrants[seats[0]]!, entrants[seats[1]]!], seed);
  const files = new Map<PlayedGame, string>();
  const held = new Map<PlayedGame, string>();
  for (const game of wanted) {
    const early = plan.earlyReplays?.find(game.seed);
    const name = early ? recordings.add(keyOf(game), early) : recordings.find(keyOf(game));
    if (name && isPublished) files.set(game, name);
    else if (name) held.set(game, recordings.read(name));
  }
  const missing = wanted.filter((game) => !files.has(game) && !held.has(game));
  await recordMissing(missing, plan, options, (game, packed) => {
    if (isPublished) files.set(game, recordings.add(keyOf(game), packed));
    else held.set(game, packed);
  });

  const numbers = new Map(games.map((game, index) => [game, index + 1]));
  const billed = (picks: FeaturedGame[] = []): Billed[] =>
    picks
      .filter(({ game }) => files.has(game) || held.has(game))
      .map(({ game, billing }) => [numbers.get(game)!, billing]);
  const packedOf = (game: PlayedGame): string | undefined =>
    files.has(game) ? recordings.read(files.get(game)!) : held.get(game);
  const indexOf = new Map(entrants.map(({ id }, index) => [id, index]));
  const view = publicView(entrants, games, standings, notEntered);
  const pageOf = (listed: FeaturedGame[], inside: FeaturedGame[], folder: string): string =>
    renderTournamentPage(
      {
        ...view,
        title: `${pack.outline.title} tournament`,
        roundRobin: result.schedule === "round-robin",
        featured: billed(listed),
        highlights: standings.map(({ id }) => billed(highlights[indexOf.get(id)!])),
        scouting: standings.map(({ id }) => played.scouting[indexOf.get(id)!] ?? null),
        folder,
        standsAlone: folder.startsWith(PUBLIC),
        files: Object.fromEntries([...files].map(([game, name]) => [numbers.get(game), name])),
        held: Object.fromEntries(inside.map(({ game }) => [numbers.get(game), packedOf(game)])),
      },
      pack.replayScript,
    );

  if (options.anonymous) withdrawOtherPages(out, options.onNote);
  const fitting = withinBudget(featured, (game) => packedOf(game)?.length);
  writeAtomically(join(out, PAGE), pageOf(fitting, fitting, `${PUBLIC}/${REPLAYS}/`));
  const index = join(publicFolder(out), INDEX);
  if (isPublished) writeAtomically(index, pageOf(featured, fitting.slice(0, 1), `${REPLAYS}/`));
  recordings.keepOnly(files.values());
  if (!isPublished) unpublish(out);
  removeReplayPages(out, options.onNote);
}

async function recordMissing(
  games: PlayedGame[],
  { entrants, executor }: TournamentPlan,
  { onRecording, onNote }: TournamentOptions,
  keep: (game: PlayedGame, packed: string) => void,
): Promise<void> {
  let [done, lacking] = [0, 0];
  await recordGames(games, entrants, executor, (game, replay) => {
    if (replay || game.forfeit) keep(game, packReplay(replay ?? NO_FRAMES));
    else lacking++;
    onRecording?.(++done, games.length);
  });
  if (lacking === 0) return;
  onNote?.(
    `${plural(lacking, "game")} cannot be watched. Played again, each ended differently or left no replay: an entry may be close to its limits.`,
  );
}

/** An earlier run's page would show old standings, and perhaps names. */
function unpublish(out: string): void {
  const folder = publicFolder(out);
  const index = join(folder, INDEX);
  if (!existsSync(index) || !isOfKind(index, "page")) return;
  rmSync(index);
  for (const path of [join(folder, REPLAYS), folder]) {
    if (existsSync(path) && readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** Any other page of Gradebox's in the folder to publish may show the names behind the aliases. */
function withdrawOtherPages(out: string, onNote: TournamentOptions["onNote"]): void {
  const [from, to] = [publicFolder(out), join(stateFolder(out), "unpublished")];
  let count = 0;
  for (const path of filesUnder(from).filter((each) => each !== INDEX)) {
    const file = join(from, path);
    if (statSync(file).size === 0 || !isOfKind(file, "page")) continue;
    writeAtomically(join(to, path), readFileSync(file));
    removeFile(from, path);
    count++;
  }
  if (count > 0)
    onNote?.(`Moved ${plural(count, "page")} that may show names from ${from} to ${to}.`);
}

/** The pages of `gradebox replay` hold the names and the games of an earlier run. */
function removeReplayPages(out: string, onNote: TournamentOptions["onNote"]): void {
  const stale = readdirSync(out)
    .filter((name) => /^replay-\d+\.html$/.test(name))
    .map((name) => join(out, name))
    .filter((path) => isOfKind(path, "page"));
  for (const path of stale) rmSync(path);
  if (stale.length === 0) return;
  onNote?.(`Removed ${plural(stale.length, "page")} of gradebox replay, from the run before.`);
}
