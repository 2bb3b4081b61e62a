// Finds the folder of a submission that holds the project.
import { groupBy } from "../../base/group-by.js";
import { rankCandidates, type CandidateFile } from "../choose.js";
import { countAnswerFolders, isSideFolder } from "../file-names.js";
import { isTestFile } from "../test-files.js";
import type { Entry } from "../types.js";
import type { Findings } from "./findings.js";
import type { KnownPaths } from "./known-paths.js";
import { folderOf, foldersOf } from "./names.js";

const MOST_RIVALS = 20;
const MOST_ROOTS = 200;
const BUILD_OUTPUT = /(^|\/)(dist|build|out|coverage)\//i;

/** The submission's folder `from`, taken as the project's folder `to`. */
export interface Root {
  from: string;
  to: string;
  /** The students' code that it holds, by each file's path in the solution. */
  work: Map<string, Entry>;
  /** Grows with the students' code that it holds, and after that with the project's other files. */
  fit: number;
  /** It holds some of the assignment's tests. */
  hasTests: boolean;
  /** Its folders do not show where its files belong, so their names must. */
  isFlat: boolean;
}

/** Each folder that holds some of the students' code, best fit first. It goes by names alone. */
export function possibleRoots(entries: readonly Entry[], known: KnownPaths): Root[] {
  const matches = entries.flatMap((entry) =>
    known.matchesOf(entry.path).map(({ place, from, to }) => ({ entry, place, from, to })),
  );
  const roots = [...groupBy(matches, ({ from }) => from)].map(([from, own]) => {
    const [best, next] = [...groupBy(own, ({ to }) => to)]
      .map(([to, agreeing]): Root => {
        const places = new Map(agreeing.toReversed().map(({ place, entry }) => [place, entry]));
        const work = new Map([...places].filter(([place]) => known.work.has(place)));
        const isFlat = agreeing.every(({ entry }) => folderOf(entry.path) === from);
        const fit = work.size + places.size / (places.size + 1);
        return { from, to, work, fit, isFlat, hasTests: [...places.keys()].some(isTestFile) };
      })
      .sort((a, b) => b.fit - a.fit || Number(a.isFlat) - Number(b.isFlat));
    const isTied = next?.fit === best!.fit && !next.isFlat;
    return { ...best!, isFlat: best!.isFlat || isTied };
  });
  return roots.filter(({ work }) => work.size > 0).sort((a, b) => b.fit - a.fit);
}

/** Those that pass the test, or all of them if none does. */
export function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

export function isInZip(path: string): boolean {
  return /\.zip\//i.test(path);
}

function isSetAside({ from }: Root): boolean {
  return isSideFolder(from) || countAnswerFolders(from) > 0;
}

export interface ChosenRoots {
  /** The best, then any that hold other parts of the project, as a zip for each exercise does. */
  roots: Root[];
  /** The folders within the best that hold a backup or a solution. */
  copies: string[];
}

export async function chooseRoots(
  entries: readonly Entry[],
  known: KnownPaths,
  findings: Findings,
): Promise<ChosenRoots> {
  const tested = new Set(entries.flatMap(({ path }) => (isTestFile(path) ? foldersOf(path) : [])));
  const found = possibleRoots(entries, known);
  // A folder with other tests than ours is another week's work, if ours lie elsewhere.
  const possible = found.some((root) => root.hasTests && !isSetAside(root))
    ? found.filter(({ from, hasTests }) => hasTests || !tested.has(from))
    : found;
  // Single files that were uploaded beside a zip are laid over it later.
  const all = possible.some(({ from }) => isInZip(from))
    ? possible.filter(({ from, isFlat }) => from !== "" || !isFlat)
    : possible;
  if (all.length === 0) return { roots: [], copies: [] };
  const best = await chooseBest(all, known, findings);
  const roots = [best];
  const taken = new Set(best.work.keys());
  for (const root of all.filter((one) => !isSetAside(one)).slice(0, MOST_ROOTS)) {
    const isApart = ({ from }: Root): boolean =>
      root.from.startsWith(from)
        ? isInZip(root.from.slice(from.length))
        : !(root.isFlat && from.startsWith(root.from));
    if (!roots.every(isApart) || [...root.work.keys()].some((place) => taken.has(place))) continue;
    roots.push(root);
    for (const place of root.work.keys()) taken.add(place);
    if (root.to !== "") findings.raise("guess", `Took ${root.from} for ${root.to}.`);
  }
  const copies = all.filter(
    ({ from, work }) =>
      from.startsWith(best.from) &&
      isSetAside({ ...best, from: from.slice(best.from.length) }) &&
      2 * work.size >= best.work.size,
  );
  return { roots, copies: copies.map(({ from }) => from) };
}

async function chooseBest(all: Root[], known: KnownPaths, findings: Findings): Promise<Root> {
  const fewest = Math.min(...all.map(({ from }) => countAnswerFolders(from)));
  const own = preferring(
    all.filter(({ from }) => countAnswerFolders(from) === fewest),
    ({ work }) => [...work.keys()].some((place) => known.modules.has(place)),
  );
  // A folder with a namesake or two, such as last week's index.html, is no copy of the project.
  const usual = preferring(own, ({ from }) => !isSideFolder(from))[0]!.work.size;
  const rivals = all.filter(
    (root) =>
      2 * root.work.size >= usual && (countAnswerFolders(root.from) > fewest || own.includes(root)),
  );
  const candidates = new Map<CandidateFile, Root>();
  for (const root of new Set([own[0]!, ...rivals.slice(0, MOST_RIVALS)]))
    candidates.set(await asCandidate(root, findings), root);
  const [chosen, ...others] = rankCandidates([...candidates.keys()]);
  const best = candidates.get(chosen!)!;
  for (const other of others) {
    const root = candidates.get(other)!;
    const isLesser = root.from.startsWith(best.from) || root.work.size < best.work.size;
    const isPart = isLesser && root.fit < best.fit && !isSetAside(root);
    if (isPart || BUILD_OUTPUT.test(root.from) || (await agree(best, root, findings))) continue;
    findings.explain(chosen!, other);
  }
  if (fewest > 0) findings.raise("guess", `Took ${best.from} for the student's own work.`);
  return best;
}

/** Folders are chosen between by the same rules as files. */
async function asCandidate({ from, work, fit }: Root, findings: Findings): Promise<CandidateFile> {
  let untouched = true;
  for (const [place, entry] of work) untouched &&= await findings.isUntouched(entry, place);
  const entry = { ...[...work.values()][0]!, path: from || "the top folder" };
  return { entry, folder: from, stem: "", extension: "", fit: "exact", untouched, company: fit };
}

/** Whether each file that both hold is the same in both. */
async function agree(one: Root, other: Root, findings: Findings): Promise<boolean> {
  for (const [place, entry] of one.work) {
    const rival = other.work.get(place);
    if (rival && !(await findings.areSame(entry, rival))) return false;
  }
  return true;
}
