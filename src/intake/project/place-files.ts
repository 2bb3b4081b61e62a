// Gives each file of a submission its path in the project. It reads only what it must to decide.
import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import { findProjectModule, foldName } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { answerLikeness, rankCandidates, type CandidateFile } from "../choose.js";
import { isEnvFile } from "../clutter.js";
import { mayBeTestFile } from "../test-files.js";
import type { Entry } from "../types.js";
import type { Findings } from "./findings.js";
import { ImportFollower } from "./follow-imports.js";
import { knownPathsOf, type KnownPaths, type Match } from "./known-paths.js";
import { LaidFiles } from "./laid-files.js";
import { folderOf, foldersOf, formerNames, nameKey, parseName } from "./names.js";
import { placeByName } from "./place-by-name.js";
import { accessIn } from "./reserved.js";
import { chooseRoots, isInZip, preferring, type ChosenRoots, type Root } from "./roots.js";

const MOST_RIVALS = 20;

export interface Placement {
  /** The student's files, by path in the project. */
  files: Map<string, Entry>;
  /** The paths of those that the solution has too, or that another file names. */
  needed: Set<string>;
  /** The student's copies of the instructor's files, by the path of the original. */
  copies: Map<string, Entry>;
  /** Why some code could not be placed, by its path in the submission. */
  unclear: Map<string, string>;
}

interface Claim extends CandidateFile {
  match: Match;
}

export async function placeFiles(
  entries: readonly Entry[],
  wanted: ExpectedFiles,
  findings: Findings,
): Promise<Placement> {
  const roots = await chooseRoots(entries, knownPathsOf(wanted), findings);
  return new Placer(entries, wanted, findings, roots).place();
}

class Placer {
  readonly #known: KnownPaths;
  readonly #laid: LaidFiles;
  readonly #follower: ImportFollower;
  /** Where each file would lie if its root were moved as a whole. */
  readonly #mapped = new Map<Entry, string>();
  readonly #loose = new Set<Entry>();
  /** Files that are taken only if another file names them. */
  readonly #spare = new Set<Entry>();
  /** The project's files that the student has a file for. */
  readonly #filled = new Set<string>();
  readonly #copies = new Map<string, Entry>();
  readonly #isFlat: boolean;

  constructor(
    private readonly entries: readonly Entry[],
    wanted: ExpectedFiles,
    private readonly findings: Findings,
    { roots, copies }: ChosenRoots,
  ) {
    this.#known = knownPathsOf(wanted);
    this.#laid = new LaidFiles(accessIn(this.#known));
    this.#isFlat = roots[0]?.isFlat ?? true;
    const top: Pick<Root, "from" | "to" | "isFlat"> = { from: "", to: "", isFlat: true };
    const byFolder = new Map((roots.length > 0 ? roots : [top]).map((root) => [root.from, root]));
    const copyFolders = new Set(copies);
    for (const entry of entries) {
      const folders = foldersOf(entry.path);
      const root = byFolder.get(folders.findLast((folder) => byFolder.has(folder)) ?? "");
      if (root) this.#mapped.set(entry, root.to + entry.path.slice(root.from.length));
      if (folders.some((folder) => copyFolders.has(folder))) this.#spare.add(entry);
      const isLoose = root
        ? root.isFlat && this.#liesLoose(entry, root.from)
        : folders.length === 1 && isInZip(roots[0]!.from);
      if (isLoose) this.#loose.add(entry);
      // No import names a .env, and tools look for it at the project's top.
      if (isLoose && isEnvFile(entry.path)) this.#mapped.set(entry, posix.basename(entry.path));
    }
    for (const { from } of roots) if (from) findings.note(`Used the files in ${from}.`);
    const supply = { entries, mapped: this.#mapped, loose: this.#loose };
    this.#follower = new ImportFollower(supply, this.#laid, wanted, findings);
  }

  #liesLoose({ path }: Entry, folder: string): boolean {
    return (
      folderOf(path) === folder || this.#known.matchesOf(path).some(({ from }) => from === folder)
    );
  }

  async place(): Promise<Placement> {
    const { matches, unclear } = await placeByName([...this.#loose], this.#known, this.findings);
    for (const [entry, path] of this.#mapped) {
      if (this.#loose.has(entry)) continue;
      const match = this.#known.matchesOf(path).find(({ from, to }) => from === "" && to === "");
      if (match) matches.set(entry, match);
    }
    this.#matchUploadsBesideZip(matches);
    const claims = [...matches].map(([entry, match]) => claimOf(entry, match));
    for (const rivals of groupBy(claims, ({ match }) => match.path).values())
      await this.#settle(rivals);
    this.#layMapped((entry) => !this.#loose.has(entry));
    await this.#follower.follow();
    await this.#seekAbsent();
    await this.#follower.follow();
    this.#layMapped((entry) => !unclear.has(entry));
    await this.#follower.follow();

    const files = this.#laid.byPath;
    for (const [path, entry] of files) {
      const isMoved = this.#loose.has(entry) && !entry.path.endsWith(path);
      if (isMoved || path !== this.#mapped.get(entry))
        this.findings.note(`Read ${entry.path} as ${path}.`);
    }
    const isLeft = (entry: Entry): boolean => !this.#laid.pathOf(entry);
    const isNeeded = (path: string): boolean =>
      this.#known.students.has(path) || this.#follower.imported.has(files.get(path)!);
    for (const text of unclear.values()) this.findings.warn("guess", text);
    return {
      files,
      needed: new Set([...files.keys()].filter(isNeeded)),
      copies: new Map([...this.#copies].filter(([, entry]) => isLeft(entry))),
      unclear: new Map(
        [...unclear].flatMap(([one, text]) => (isLeft(one) ? [[one.path, text]] : [])),
      ),
    };
  }

  /** A single file that has the name of one of the student's own in their zip is its rival. */
  #matchUploadsBesideZip(matches: Map<Entry, Match>): void {
    const byName = groupBy(this.#mapped, ([, path]) => nameKey(path));
    for (const entry of this.#loose) {
      if (this.#mapped.has(entry) || matches.has(entry)) continue;
      const name = formerNames(entry.path).find(({ key }) => byName.has(key));
      const [namesake, another] = name && name.fit !== "loose" ? byName.get(name.key)! : [];
      if (!namesake || another) continue;
      const [zipped, path] = namesake;
      const match: Match = { place: path, path, fit: "exact", from: "", to: "" };
      matches.set(zipped, match).set(entry, { ...match, fit: name!.fit });
    }
  }

  /** Chooses among the files that claim one path of the project. */
  async #settle(all: Claim[]): Promise<void> {
    const { place, path } = all[0]!.match;
    const isNamed = ({ entry }: Claim): boolean =>
      posix.basename(entry.path) === posix.basename(path);
    const named = all.find(isNamed);
    // Beside `style.css`, a `Style.css` or a `style-2.css` is most likely another file.
    const isRival = (claim: Claim): boolean =>
      !named ||
      isNamed(claim) ||
      (claim.fit === "copy" &&
        (this.#known.modules.has(place) || claim.entry.upload !== named.entry.upload));
    const rivals = all.filter(isRival).slice(0, MOST_RIVALS);
    for (const rival of rivals.length > 1 ? rivals : [])
      rival.untouched = await this.findings.isUntouched(rival.entry, place);
    const [chosen, ...others] = rankCandidates(rivals) as [Claim, ...Claim[]];
    if (this.#known.instructors.has(place)) {
      for (const { entry } of rivals) if (this.#loose.has(entry)) this.#spare.add(entry);
      // A file in the instructor's own place is a copy. One with a suffix may be the student's own.
      if (chosen.fit === "exact" || chosen.entry.upload) this.#copies.set(place, chosen.entry);
      return;
    }
    if (!this.#laid.lay(path, chosen.entry)) return;
    this.#filled.add(place);
    for (const other of others) {
      this.#spare.add(other.entry);
      if (await this.findings.areSame(chosen.entry, other.entry)) continue;
      this.findings.explain(chosen, other);
      if (this.#loose.has(chosen.entry) && this.#known.matchesOf(chosen.entry.path).length > 1)
        this.findings.raise("guess", `Took ${chosen.entry.path} for ${path}.`);
    }
  }

  #layMapped(isDue: (entry: Entry) => boolean): void {
    for (const [entry, path] of this.#mapped) {
      const isSpare = this.#spare.has(entry) || this.#follower.replaced.has(entry);
      if (isSpare || this.#laid.pathOf(entry) || !isDue(entry)) continue;
      const respelled = this.#known.respelled(path);
      if (!this.#laid.lay(respelled, entry) && respelled !== path) this.#laid.lay(path, entry);
    }
  }

  /** Looks for each absent graded file in other folders, and under a longer name. */
  async #seekAbsent(): Promise<void> {
    const { modules, work } = this.#known;
    const paths = [...this.#laid.byPath.keys()];
    const absent = new Set(
      [...(this.#isFlat ? work : modules.keys())].filter(
        (place) =>
          !this.#filled.has(place) && !findProjectModule(paths, modules.get(place) ?? place),
      ),
    );
    const claims = (absent.size > 0 ? this.entries : []).flatMap((entry) => {
      const [match, rival] = this.#known.matchesOf(entry.path, { loosely: true });
      const fits = match && !rival && absent.has(match.place) && this.#mayMove(entry, match);
      return fits ? claimOf(entry, match) : [];
    });
    for (const rivals of groupBy(claims, ({ match }) => match.place).values()) {
      const [{ entry, match }] = rankCandidates(
        preferring(rivals, (claim) => answerLikeness(claim) === 0),
      ) as [Claim];
      if (this.#laid.lay(match.path, entry))
        this.findings.raise("guess", `Took ${entry.path} for ${match.path}.`);
    }
  }

  #mayMove(entry: Entry, { place, fit }: Match): boolean {
    const path = this.#laid.pathOf(entry) ?? this.#mapped.get(entry) ?? "";
    const isLoose = this.#loose.has(entry);
    if (this.#known.students.has(path) || !(isLoose || this.#known.modules.has(place)))
      return false;
    const isTest = mayBeTestFile(posix.basename(entry.path)) && !mayBeTestFile(place);
    if (fit === "loose" && (isTest || this.#follower.imported.has(entry))) return false;
    // A file in one exercise's folder is never taken for another's.
    const folder = folderOf(this.#known.respelled(path));
    const home = foldersOf(folder).findLast((one) => this.#known.folders.has(foldName(one)));
    return isLoose || place.startsWith(home ?? "");
  }
}

function claimOf(entry: Entry, match: Match): Claim {
  return { ...parseName(entry.path), entry, fit: match.fit, match };
}
