import { posix } from "node:path";
import { UserError } from "../base/errors.js";
import {
  foldName,
  fileNameOf,
  hasBaseNameOf,
  pathsIn,
  resolveImport,
  specifierFor,
} from "../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../base/sources.js";
import { decodeFile, encodingNotes } from "../base/text/decode.js";
import { editDistance } from "../base/text/edit-distance.js";
import {
  answerLikeness,
  explainChoice,
  isGuess,
  rankCandidates,
  type CandidateFile,
} from "./choose.js";
import { declarationsAmong } from "./declaration-files.js";
import { earlierStems, parseSourceName } from "./file-names.js";
import { formatBytes, LIMITS } from "./limits.js";
import { findOtherLanguage, raiseOtherLanguage } from "./other-language.js";
import { collectProject } from "./project/collect-project.js";
import { withoutSpace } from "./project/findings.js";
import { editedNote, isCopyOfProvided, isEdited } from "./provided-copy.js";
import { SourceIndex } from "./source-index.js";
import { takeTestData } from "./test-data.js";
import { UnreadableError } from "./tree.js";
import { isTry } from "./tries.js";
import type { Collected, Concern, Entry } from "./types.js";

const MOST_CANDIDATES = 20;
const MOST_NOTES = 100;
const MOST_CONCERNS = 20;

/** Finds the graded modules among a submission's files, and reads them and all they import. */
export function collectSources(
  entries: readonly Entry[],
  wanted: ExpectedFiles,
): Promise<Collected> {
  if (wanted.project) return collectProject(entries, wanted);
  return new Collector(entries, wanted).collect();
}

function stemOf(path: string): string {
  return foldName(parseSourceName(path)?.stem ?? posix.basename(path));
}

class Collector {
  readonly #sources: Sources = { files: {}, entries: {}, problems: {} };
  readonly #notes = new Set<string>();
  readonly #concerns = new Map<string, Concern>();
  readonly #texts = new Map<Entry, string | UserError>();
  /** The files taken so far, in order, by folded path without extension. */
  readonly #taken = new Map<string, { path: string; from: CandidateFile }>();
  readonly #index: SourceIndex;
  #bytes = 0;

  constructor(
    private readonly entries: readonly Entry[],
    private readonly wanted: ExpectedFiles,
  ) {
    this.#index = new SourceIndex(entries);
  }

  async collect(): Promise<Collected> {
    for (const module of this.wanted.files) await this.#takeModule(module);
    const [anchor] = Object.entries(this.#sources.entries);
    for (const module of anchor ? (this.wanted.optional ?? []) : [])
      await this.#takeImport(specifierFor(module, anchor![0]), anchor![1]);
    // A Map's iterator also visits what is added on the way.
    for (const { path, from } of this.#taken.values()) {
      if (from.extension === ".json") continue;
      for (const specifier of pathsIn(this.#sources.files[path] ?? "", this.wanted.aliases)) {
        await this.#takeImport(specifier, path);
      }
    }
    if (this.wanted.declarations) await this.#takeDeclarations();
    for (const note of await takeTestData(this.entries, this.#sources)) this.#notes.add(note);
    const edited = await this.#findEdited();
    for (const path of edited) this.#notes.add(editedNote(path));
    return {
      ...(edited.length > 0 && { edited }),
      sources: this.#sources,
      notes: [...this.#notes].slice(0, MOST_NOTES),
      concerns: [...this.#concerns.values()],
    };
  }

  async #takeModule(module: string): Promise<void> {
    const found = await this.#withoutTries(this.#candidatesFor(module), module);
    const candidates = rankCandidates(found)
      .slice(0, MOST_CANDIDATES)
      .map((each) => ({ ...each }));
    if (candidates.length === 0) return this.#explainAbsence(module);
    for (const candidate of candidates) {
      candidate.untouched = await this.#isUntouched(candidate.entry, module);
      candidate.company = this.wanted.files.filter((other) =>
        this.#index.forModule(other).some(({ folder }) => folder === candidate.folder),
      ).length;
    }
    const chosen = await this.#choose(candidates);
    const path = posix.join(chosen.folder, posix.basename(module) + chosen.extension);
    if (chosen.folder !== "." && foldName(chosen.folder) !== foldName(posix.dirname(module)))
      this.#notes.add(`Used the files in ${chosen.folder}/.`);
    if (await this.#take(chosen, path, module)) this.#sources.entries[module] = path;
    else this.#raise("absent", this.#sources.problems[module]!);
    if (
      chosen.fit === "loose" ||
      answerLikeness(chosen) > 0 ||
      isTry(chosen.entry.path, this.wanted)
    ) {
      this.#raise("guess", `Took ${chosen.entry.path} for ${fileNameOf(module, this.wanted)}.`);
    }
    const other = chosen.untouched
      ? findOtherLanguage(this.entries, module, this.wanted)
      : undefined;
    if (other) raiseOtherLanguage(this.#concerns, other);
  }

  /** A student's experiments count only where their real file is absent or was never begun. */
  async #withoutTries(found: CandidateFile[], module: string): Promise<CandidateFile[]> {
    const others = found.filter(({ entry }) => !isTry(entry.path, this.wanted));
    if (others.length === found.length) return found;
    for (const { entry, fit } of others.slice(0, MOST_CANDIDATES))
      if (fit !== "loose" && !(await this.#isUntouched(entry, module))) return others;
    return found;
  }

  /** A file is left to another module of the same name if its folders fit that one better. */
  #candidatesFor(module: string): CandidateFile[] {
    const { files, provided } = this.wanted;
    const namesakes = [...files, ...provided].filter((other) => hasBaseNameOf(other, module));
    return this.#index
      .forModule(module)
      .map((candidate) => ({ ...candidate, folderFit: sharedFolders(candidate.folder, module) }))
      .filter(({ folder, folderFit }) =>
        namesakes.every((other) => sharedFolders(folder, other) <= folderFit),
      );
  }

  async #takeImport(specifier: string, importer: string): Promise<void> {
    const find = (path: string): string | undefined =>
      this.#taken.has(keyOf(path)) || this.#index.forImport(path).length > 0 ? path : undefined;
    const project = { wanted: this.wanted, entries: this.#sources.entries, find };
    const target = resolveImport(specifier, importer, project);
    if (target.kind !== "file" || this.#taken.has(keyOf(target.path))) return;
    const candidates = this.#index.forImport(target.path);
    // The name in an import is evidence, so only a later upload can rival a file of that name.
    const named = candidates.filter(({ fit, entry }) => fit === "exact" || entry.upload);
    const chosen = await this.#choose(named.length > 0 ? named : candidates);
    const stem = earlierStems(chosen.stem).find((each) => foldName(each) === stemOf(target.path))!;
    const name = posix.join(chosen.folder, stem + chosen.extension);
    if (this.#taken.has(keyOf(name))) return;
    const isCopy = await isCopyOfProvided(name, () => this.#read(chosen.entry), this.wanted);
    if (!isCopy) await this.#take(chosen, name, name);
  }

  /** Only a copy that lies where the graded files would import it, and that was left out. */
  async #findEdited(): Promise<string[]> {
    const [graded, anchor] = Object.entries(this.#sources.entries)[0] ?? [];
    const edited: string[] = [];
    for (const module of anchor ? this.wanted.provided : []) {
      const place = posix.join(posix.dirname(anchor!), specifierFor(module, graded!));
      const [copy] = rankCandidates(this.#index.forImport(place));
      if (!copy || this.#taken.has(keyOf(place))) continue;
      const text = await readSource(copy.entry, new Set());
      if (typeof text === "string" && isEdited(module + copy.extension, text, this.wanted))
        edited.push(posix.basename(module) + copy.extension);
    }
    return edited;
  }

  async #takeDeclarations(): Promise<void> {
    for (const entry of declarationsAmong(this.entries, this.#sources, this.wanted)) {
      const text = this.#whyNoRoom(entry) ?? (await this.#read(entry));
      if (text instanceof UserError) continue;
      (this.#sources.declarations ??= {})[entry.path] = text;
      this.#bytes += entry.size;
    }
  }

  async #choose(candidates: CandidateFile[]): Promise<CandidateFile> {
    const [chosen, ...others] = rankCandidates(candidates) as [CandidateFile, ...CandidateFile[]];
    for (const other of others.slice(0, MOST_CANDIDATES)) {
      const isRival = other.fit !== "loose" || chosen.fit === "loose" || chosen.untouched;
      if (!isRival || (await this.#areSame(chosen.entry, other.entry))) continue;
      this.#notes.add(explainChoice(chosen, other));
      if (isGuess(chosen, other)) this.#raise("guess", explainChoice(chosen, other));
    }
    return chosen;
  }

  /** Equal copies need no note. A zip of thousands of rivals must not get them all unpacked. */
  async #areSame(one: Entry, other: Entry): Promise<boolean> {
    if (one.size !== other.size || this.#texts.size > LIMITS.sourceFiles) return false;
    return (await this.#read(one)) === (await this.#read(other));
  }

  /** Adds a file under `path`, or records under `label` why it can't. */
  async #take(from: CandidateFile, path: string, label: string): Promise<boolean> {
    const { entry } = from;
    this.#taken.set(keyOf(path), { path, from });
    const text = this.#whyNoRoom(entry) ?? (await this.#read(entry));
    if (text instanceof UserError) {
      this.#sources.problems[label] = `${entry.path} ${text.message}`;
      return false;
    }
    if (path !== entry.path) this.#notes.add(`Read ${entry.path} as ${path}.`);
    this.#sources.files[path] = text;
    this.#bytes += entry.size;
    return true;
  }

  #whyNoRoom({ size }: Entry): UserError | undefined {
    if (size > LIMITS.sourceFileBytes) return undefined;
    if (this.#taken.size <= LIMITS.sourceFiles && this.#bytes + size <= LIMITS.sourceBytes)
      return undefined;
    const limit = `${LIMITS.sourceFiles} source files and ${formatBytes(LIMITS.sourceBytes)}`;
    return new UserError(`was left out, because a submission may have at most ${limit} in all.`);
  }

  async #read(entry: Entry): Promise<string | UserError> {
    if (!this.#texts.has(entry)) this.#texts.set(entry, await readSource(entry, this.#notes));
    return this.#texts.get(entry)!;
  }

  async #isUntouched(entry: Entry, module: string): Promise<boolean> {
    const text = await this.#read(entry);
    if (text instanceof UserError) return false;
    const starters = Object.entries(this.wanted.starter ?? {})
      .filter(([path]) => hasBaseNameOf(path, module))
      .map(([, starter]) => withoutSpace(starter));
    return ["", ...starters].includes(withoutSpace(text));
  }

  #explainAbsence(module: string): void {
    const other = findOtherLanguage(this.entries, module, this.wanted);
    if (other?.isNamesake) this.#sources.problems[module] = other.text;
    if (other) return raiseOtherLanguage(this.#concerns, other);
    const name = fileNameOf(module, this.wanted);
    const namesake = findMisspelt(this.entries, module, this.wanted);
    const absence = `${name} was not found${namesake ? `, but there is a ${namesake}` : ""}.`;
    if (namesake) this.#sources.problems[module] = `${absence} If that is it, rename it.`;
    this.#raise("absent", absence);
  }

  #raise(kind: Concern["kind"], text: string): void {
    if (this.#concerns.size < MOST_CONCERNS) this.#concerns.set(text, { kind, text });
  }
}

/** A source file that is named nearly as `module` is, and is no other file of the assignment's. */
function findMisspelt(
  entries: readonly Entry[],
  module: string,
  wanted: ExpectedFiles,
): string | undefined {
  const known = [...wanted.files, ...wanted.provided, ...Object.keys(wanted.starter ?? {})].map(
    stemOf,
  );
  const meant = stemOf(module);
  return entries.find(({ path }) => {
    const stem = stemOf(path);
    const isNear =
      Math.abs(stem.length - meant.length) <= 2 && editDistance(stem, meant) <= meant.length / 4;
    return isNear && parseSourceName(path) && !known.includes(stem);
  })?.path;
}

/** How many of the folders in `module`'s path are the last ones of `folder`. */
function sharedFolders(folder: string, module: string): number {
  const [own, wanted] = [folder.split("/"), module.split("/").slice(0, -1)];
  const parting = wanted
    .reverse()
    .findIndex((name, up) => foldName(name) !== foldName(own.at(-1 - up) ?? ""));
  return parting < 0 ? wanted.length : parting;
}

function keyOf(path: string): string {
  return foldName(path).replace(/\.[cm]?[jt]s$/, "");
}

async function readSource(entry: Entry, notes: Set<string>): Promise<string | UserError> {
  if (entry.size > LIMITS.sourceFileBytes) {
    const limit = formatBytes(LIMITS.sourceFileBytes);
    return new UserError(
      `is ${formatBytes(entry.size)}, and a source file may be at most ${limit}.`,
    );
  }
  try {
    const file = decodeFile(await entry.read());
    for (const note of encodingNotes(entry.path, file)) notes.add(note);
    return file.text.replace(/\r\n?/g, "\n");
  } catch (error) {
    if (error instanceof UserError && !(error instanceof UnreadableError)) return error;
    throw error;
  }
}
