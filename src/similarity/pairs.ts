import { isCodeFile } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { captures } from "../base/text/captures.js";
import { fingerprint, type FingerprintOptions } from "./fingerprint.js";
import { compareModule, type ModuleComparison, type Overlap } from "./overlap.js";
import { passagesOf, type Passage } from "./passages.js";

// About two statements that nobody else wrote, in files that are otherwise much alike.
const LEAST_SCORE = 10;

export interface Author {
  id: string;
  name: string;
  /** Published code is the assignment's own solution, or one of its players. */
  kind: "student" | "published";
  sources: Sources;
}

export interface SharedModule {
  module: string;
  /** The shared part of the two files' uncommon code, from 0 to 1. */
  share: number;
  /** Worked out on request, since only the first pairs are shown in full. */
  passages(): Passage[];
}

export interface SimilarPair {
  /** Always a student. */
  a: Author;
  b: Author;
  score: number;
  /** The strongest first. */
  modules: SharedModule[];
}

export interface ClassComparison {
  /** The most suspicious first. */
  pairs: SimilarPair[];
  unparsed: { author: Author; path: string }[];
}

/** Finds the pairs of authors who share much uncommon code in any of `modules`. */
export function findPairs(
  everyone: Author[],
  modules: string[],
  starter: Record<string, string>,
): ClassComparison {
  const students = everyone.filter(({ kind }) => kind === "student");
  const authors = [...students, ...everyone.filter(({ kind }) => kind !== "student")];
  const prints = authors.map(({ sources }) => fingerprint(sources));
  const given = starterRuns(starter);
  const pairs = new Map<number, SimilarPair>();

  const found = modules.flatMap((module) => {
    const versions = prints.map((print) => print.modules.get(module) ?? []);
    const { overlaps, counts } = compareModule(versions, students.length, given);
    return overlaps.map((overlap) => ({ ...overlap, module, counts }));
  });
  function describe({
    first,
    second,
    share,
    module,
    counts,
  }: Overlap & Pick<ModuleComparison, "counts"> & { module: string }): SharedModule {
    const [left, right] = [first, second].map((at) => ({
      pieces: prints[at]!.modules.get(module)!,
      files: authors[at]!.sources.files,
    }));
    return { module, share, passages: () => passagesOf(left!, right!, counts) };
  }
  for (const overlap of found.sort(
    (a, b) => b.score - a.score || a.first - b.first || a.second - b.second,
  )) {
    const key = overlap.first * authors.length + overlap.second;
    const pair = pairs.get(key) ?? {
      a: authors[overlap.first]!,
      b: authors[overlap.second]!,
      score: 0,
      modules: [],
    };
    pair.score += overlap.score;
    pair.modules.push(describe(overlap));
    pairs.set(key, pair);
  }
  return {
    pairs: [...pairs.values()]
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((a, b) => b.score - a.score),
    unparsed: students.flatMap((author, at) =>
      prints[at]!.unparsed.map((path) => ({ author, path })),
    ),
  };
}

/** The runs in the starter files, and in the code samples of the handout. */
export function starterRuns(
  starter: Record<string, string>,
  options: FingerprintOptions = { forgiveSlips: false },
): Set<number> {
  const texts = Object.entries(starter).flatMap(([path, text]) => {
    if (path.endsWith(".md")) return captures(/^```.*\n([^]*?)^```/gm, text);
    return isCodeFile(path) ? [text] : [];
  });
  // One at a time, so that a provided module's names stay as students see them: not their own.
  const prints = texts.map((text) =>
    fingerprint({ files: { text }, entries: { text: "text" }, problems: {} }, options),
  );
  return new Set(
    prints.flatMap(({ modules }) => modules.get("text")!.flatMap(({ hashes }) => [...hashes])),
  );
}
