import { groupBy } from "../base/group-by.js";
import { isCodeFile } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { captures } from "../base/text/captures.js";
import { fingerprint, runsOf, type FingerprintOptions } from "./fingerprint.js";
import { compareModule } from "./overlap.js";
import { passagesOf, type ModuleVersion, type Passage } from "./passages.js";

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

  const found = modules.flatMap((module) => {
    const versions = prints.map((print) => print.modules.get(module) ?? []);
    const { overlaps, counts } = compareModule(versions, students.length, given);
    const versionOf = (at: number): ModuleVersion => ({
      pieces: versions[at]!,
      files: authors[at]!.sources.files,
    });
    return overlaps.map(({ first, second, score, share }) => {
      const passages = (): Passage[] => passagesOf(versionOf(first), versionOf(second), counts);
      return { first, second, score, shared: { module, share, passages } };
    });
  });
  found.sort((a, b) => b.score - a.score || a.first - b.first || a.second - b.second);
  const byPair = groupBy(found, ({ first, second }) => first * authors.length + second);
  const pairs = [...byPair.values()].map((overlaps) => ({
    a: authors[overlaps[0]!.first]!,
    b: authors[overlaps[0]!.second]!,
    score: overlaps.reduce((sum, { score }) => sum + score, 0),
    modules: overlaps.map(({ shared }) => shared),
  }));
  return {
    pairs: pairs.filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score),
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
  // Each file is read alone, so that names imported from a provided module count as given ones.
  const prints = texts.map((text) =>
    fingerprint({ files: { text }, entries: { text: "text" }, problems: {} }, options),
  );
  return runsOf(prints.flatMap(({ modules }) => modules.get("text")!));
}
