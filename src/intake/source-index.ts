import { posix } from "node:path";
import { foldName } from "../base/module-paths.js";
import type { CandidateFile } from "./choose.js";
import { earlierStems, parseSourceName } from "./file-names.js";
import type { Entry } from "./types.js";

const TEST_WORD = /^(tests?|spec|config|helpers?|utils?)$/;

/** A submission's source files, by each name that they could have had. */
export class SourceIndex {
  readonly #byStem = new Map<string, CandidateFile[]>();

  constructor(entries: readonly Entry[]) {
    for (const entry of entries) {
      const name = parseSourceName(entry.path);
      if (!name) continue;
      const stems = earlierStems(foldName(name.stem));
      stems.forEach((stem, copies) =>
        this.#add(stem, { ...name, entry, fit: copies ? "copy" : "exact" }),
      );
      const words = stems.at(-1)!.split(/[-_ .()]+/);
      if (words.length === 1 || words.some((word) => TEST_WORD.test(word))) continue;
      for (const word of new Set(words)) this.#add(word, { ...name, entry, fit: "loose" });
    }
  }

  /** Filed by stem alone, and by folder and stem, so that no look-up has to sift. */
  #add(stem: string, candidate: CandidateFile): void {
    for (const key of [stem, `${foldName(candidate.folder)}/${stem}`]) {
      const known = this.#byStem.get(key);
      if (known) known.push(candidate);
      else this.#byStem.set(key, [candidate]);
    }
  }

  /** The files, anywhere, that could be a graded module. */
  forModule(module: string): CandidateFile[] {
    return (this.#byStem.get(foldName(posix.basename(module))) ?? []).filter(
      (c) => c.extension !== ".json",
    );
  }

  /** The files that an import of `path` could mean. */
  forImport(path: string): CandidateFile[] {
    const name = parseSourceName(path);
    const folder = foldName(posix.dirname(path));
    const fits = (candidate: CandidateFile): boolean =>
      candidate.fit !== "loose" &&
      (!name || (name.extension === ".json") === (candidate.extension === ".json"));
    return (
      this.#byStem.get(`${folder}/${foldName(name?.stem ?? posix.basename(path))}`) ?? []
    ).filter(fits);
  }
}
