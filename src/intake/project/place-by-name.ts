// Says where files belong whose folders were lost in the upload.
import { isSourceFile } from "../../base/file-kinds.js";
import { firstFew } from "../../base/text/first-few.js";
import { tellingLines } from "../provided-copy.js";
import type { Entry } from "../types.js";
import type { Findings } from "./findings.js";
import type { KnownPaths, Match } from "./known-paths.js";
import { folderOf } from "./names.js";
import { preferring } from "./roots.js";

export interface PlacedByName {
  matches: Map<Entry, Match>;
  /** Code that fits several of the project's files equally well, with a sentence that says so. */
  unclear: Map<Entry, string>;
}

/** Where a name fits several files, the files that came with it decide, and then the starter's text. */
export async function placeByName(
  loose: readonly Entry[],
  known: KnownPaths,
  findings: Findings,
): Promise<PlacedByName> {
  const fitting = loose.map((entry) => {
    const all = known.matchesOf(entry.path);
    return { entry, all, theirs: preferring(all, ({ place }) => known.students.has(place)) };
  });
  const pairOf = (entry: Entry, { path }: Match): string =>
    `${folderOf(entry.path)}\0${folderOf(path)}`;
  const company = new Set(
    fitting.flatMap(({ entry, all }) =>
      all.length === 1 && isSourceFile(all[0]!.path) ? pairOf(entry, all[0]!) : [],
    ),
  );
  const placed: PlacedByName = { matches: new Map(), unclear: new Map() };
  for (const { entry, theirs } of fitting) {
    const near = preferring(theirs, (match) => company.has(pairOf(entry, match)));
    const isWork = near.some(({ place }) => known.work.has(place));
    const alike = near.length > 1 && isWork ? await mostLikeStarter(entry, near, findings) : near;
    const [match, rival] = preferring(alike, ({ to }) => to === "");
    if (!match) continue;
    if (!rival || !known.students.has(match.place)) placed.matches.set(entry, match);
    if (!isWork || near.length === 1) continue;
    const places = firstFew(
      near.map(({ place }) => place),
      3,
    );
    if (!rival) findings.raise("guess", `Took ${entry.path} for ${match.path}, among ${places}.`);
    else {
      const cure = "Hand in a zip of the whole project, which keeps the folders.";
      placed.unclear.set(entry, `${entry.path} could be any of ${places}. ${cure}`);
    }
  }
  return placed;
}

/** The matches whose starter files have the most lines in common with the file. */
async function mostLikeStarter(entry: Entry, all: Match[], findings: Findings): Promise<Match[]> {
  const own = new Set(tellingLines((await findings.textOf(entry)) ?? ""));
  const kept = all.map(({ place }) =>
    tellingLines(findings.starterOf(place) ?? "").filter((line) => own.has(line)),
  );
  const most = Math.max(...kept.map((lines) => new Set(lines).size));
  return all.filter((_, at) => new Set(kept[at]).size === most);
}
