// Lays files where the student's code looks for them, when they do not lie there already.
import { posix } from "node:path";
import { isScriptFile, isSourceFile } from "../../base/file-kinds.js";
import { groupBy } from "../../base/group-by.js";
import { foldName, importedPath, pathsIn } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { captures } from "../../base/text/captures.js";
import { rankCandidates, type CandidateFile } from "../choose.js";
import { belongsToTests } from "../test-files.js";
import type { Entry } from "../types.js";
import type { Findings } from "./findings.js";
import { knownPathsOf } from "./known-paths.js";
import type { LaidFiles } from "./laid-files.js";
import { formerNames, importKey, keysMeantBy, nameKey, parseName } from "./names.js";
import type { Access } from "./reserved.js";
import { preferring } from "./roots.js";

const MOST_RIVALS = 20;
/** A path with no "./", as in `src="js/app.js"`, `url(sky.png)` or `readFileSync("words.txt")`. */
const BARE_PATH = /(?:["'`]|url\()\/?([\w.][\w ./-]{0,200}\.[a-z]\w{0,9})(?=["'`)?#])/gi;

interface Mention {
  /** As it is written. */
  specifier: string;
  /** The path in the project that it names. */
  target: string;
  /** It may be no path at all, or start from another folder. */
  isUnsure?: boolean;
}

/** The files that an import can be led to. */
export interface Supply {
  entries: readonly Entry[];
  /** Where each file would lie, going by the project's root. */
  mapped: Map<Entry, string>;
  /** Files whose folders were lost in the upload, so that their names must do. */
  loose: Set<Entry>;
}

export class ImportFollower {
  /** The files that some other file names. */
  readonly imported = new Set<Entry>();
  /** Uploads that a later one of the same name has replaced. */
  readonly replaced = new Set<Entry>();
  readonly #followed = new Set<string>();
  readonly #ours: Set<string>;
  readonly #loose: Set<Entry>;
  readonly #byOrigin: Map<string, Entry[]>;
  readonly #byMapped: Map<string, [Entry, string][]>;
  readonly #byName: Map<string, CandidateFile[]>;
  /** Where an import first led each name of a loose file. */
  readonly #named = new Map<string, string>();

  constructor(
    { entries, mapped, loose }: Supply,
    private readonly laid: LaidFiles,
    private readonly wanted: ExpectedFiles,
    private readonly findings: Findings,
  ) {
    this.#ours = new Set([...knownPathsOf(wanted).instructors].map(importKey));
    this.#loose = loose;
    this.#byOrigin = groupBy(entries, ({ path }) => foldName(importKey(path)));
    this.#byMapped = groupBy(mapped, ([, path]) => foldName(importKey(path)));
    const names = [...loose].flatMap((entry) =>
      formerNames(entry.path).map((name) => ({ ...parseName(entry.path), ...name, entry })),
    );
    this.#byName = groupBy(
      names.filter(({ fit }) => fit !== "loose"),
      ({ key }) => key,
    );
  }

  /** Follows the files that were laid since the last call, and those that they bring in. */
  async follow(): Promise<void> {
    // A Map's iterator also visits what is added on the way.
    for (const [path, entry] of this.laid.byPath) {
      if (this.#followed.has(path) || !isSourceFile(path)) continue;
      this.#followed.add(path);
      const text = (await this.findings.textOf(entry)) ?? "";
      for (const mention of mentionsIn(text, path, this.wanted))
        await this.#supply(mention, path, entry);
    }
  }

  async #supply(mention: Mention, importer: string, origin: Entry): Promise<void> {
    const keys = keysMeantBy(mention.target);
    const present = keys.map((key) => this.laid.withImportKey(key)).find(Boolean);
    if (present) return void this.imported.add(present);
    if (mention.target.startsWith("..")) return;
    if (keys.some((key) => this.#ours.has(key))) {
      // On the student's machine the import led to their own `db.js`, and not to our `db.json`.
      const theirs = keys.flatMap((key) => this.#byMapped.get(foldName(key)) ?? []);
      const { instructors } = knownPathsOf(this.wanted);
      const shadow = theirs.find(([one, path]) => !instructors.has(path) && !this.#loose.has(one));
      return shadow && this.#warnOfLoss(importer, shadow[1]);
    }
    // An import of a provided file must not bring the student's copy into the working folder.
    const beside = keysMeantBy(importedPath(mention.specifier, importer, undefined));
    if (mention.isUnsure && beside.some((key) => this.#ours.has(key))) return;
    const [entry, key] = (await this.#find(mention, keys, origin)) ?? [];
    if (!entry || !key || (mention.isUnsure && this.laid.pathOf(entry))) return;
    const { extension } = parseName(entry.path);
    const path = isScriptFile(extension) ? key + extension : key;
    const allowed: Access[] = ["open", "if-imported"];
    if (belongsToTests(importer)) allowed.push("if-tested");
    if (this.laid.lay(path, entry, allowed)) this.imported.add(entry);
    else if (!allowed.includes(this.laid.accessTo(path))) this.#warnOfLoss(importer, path);
  }

  #warnOfLoss(importer: string, path: string): void {
    const why = "that name is kept for the assignment's own files, tests and settings";
    this.findings.warn("left-out", `${importer} uses ${path}, which was left out: ${why}.`);
  }

  /** The file that a mention means, and the key under which it is looked for. */
  async #find(
    { specifier }: Mention,
    keys: string[],
    origin: Entry,
  ): Promise<[Entry, string] | undefined> {
    const handedIn = keysMeantBy(posix.join(posix.dirname(origin.path), specifier));
    for (const [at, key] of keys.entries()) {
      const name = foldName(posix.basename(key));
      const beside = this.#byOrigin.get(foldName(handedIn[at]!))?.find((one) => one !== origin);
      const mapped = this.#byMapped.get(foldName(key))?.[0]![0];
      const inFolder = beside ?? mapped;
      const isLoose = !!inFolder && this.#loose.has(inFolder);
      // Any import could mean a folder's index file, so one that has its place is not offered again.
      const mayBeMeant = (entry: Entry): boolean =>
        entry !== origin && (at === 0 || name !== "index" || !this.laid.pathOf(entry));
      const entry = inFolder && !isLoose ? inFolder : await this.#chooseLoose(key, mayBeMeant);
      if (entry) return [entry, key];
    }
    return undefined;
  }

  async #chooseLoose(
    key: string,
    mayBeMeant: (entry: Entry) => boolean,
  ): Promise<Entry | undefined> {
    const name = foldName(posix.basename(key));
    const isFree = ({ entry }: CandidateFile): boolean => !this.laid.pathOf(entry);
    const all = (this.#byName.get(name) ?? [])
      .slice(0, MOST_RIVALS)
      .filter(({ entry }) => mayBeMeant(entry));
    // The name in an import is evidence, so only a later upload can rival a file of that name.
    const named = preferring(all, ({ fit, entry }) => fit === "exact" || !!entry.upload);
    const spelled = preferring(named, ({ stem, fit }) => fit === "copy" || key.includes(stem));
    const likeliest = await this.#byOwnImports(preferring(spelled, isFree), key);
    const [chosen, ...others] = rankCandidates(likeliest);
    if (!chosen) return undefined;
    const first = this.#named.get(name) ?? key;
    this.#named.set(name, first);
    if (posix.dirname(first) !== posix.dirname(key)) {
      const text = `Both ${first} and ${key} are imported, and the upload does not show which file is which.`;
      this.findings.warn("guess", `${text} Hand in a zip, which keeps the folders.`);
    }
    for (const other of others) {
      this.replaced.add(other.entry);
      if (!(await this.findings.areSame(chosen.entry, other.entry)))
        this.findings.explain(chosen, other);
    }
    return chosen.entry;
  }

  /** A `users.js` that imports `../models/users` is not the model, and is imported before it. */
  async #byOwnImports(rivals: CandidateFile[], key: string): Promise<CandidateFile[]> {
    if (rivals.length < 2) return rivals;
    const namesakes = new Map<CandidateFile, string[]>();
    for (const one of rivals) {
      const paths = [...pathsIn((await this.findings.textOf(one.entry)) ?? "")];
      const targets = paths.map((path) => importKey(importedPath(path, key, undefined)));
      namesakes.set(
        one,
        targets.filter((target) => nameKey(target) === nameKey(key)),
      );
    }
    const others = preferring(rivals, (one) => !namesakes.get(one)!.includes(key));
    return preferring(others, (one) => namesakes.get(one)!.length > 0);
  }
}

function mentionsIn(text: string, path: string, { aliases }: ExpectedFiles): Mention[] {
  const isUnsure = isScriptFile(path);
  // A script's bare path starts from the working folder, unless the script adds its own folder.
  const importer = isUnsure && !/__dirname|import\.meta/.test(text) ? "" : path;
  return [
    ...[...pathsIn(text, aliases)].map((written) => {
      const specifier = written.replace(/[?].*/, "").replaceAll("\\", "/");
      return { specifier, target: importedPath(specifier, path, aliases).replace(/\/$/, "") };
    }),
    ...[...new Set(captures(BARE_PATH, text))].map((specifier) => ({
      specifier,
      target: importedPath(specifier, importer, undefined),
      isUnsure,
    })),
  ];
}
