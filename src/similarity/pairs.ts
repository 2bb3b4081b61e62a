import { groupBy } from "../base/group-by.js";
import { isCodeFile } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { captures } from "../base/text/captures.js";
import { fingerprint, runsOf, type FingerprintOptions } from "./fingerprint.js";
import { compareModule } from "./overlap.js";
import { passagesOf, type ModuleVersion, type Passage } from "./passages.js";
import { fingerprintProject, pageFolders, type ProjectPrint } from "./project.js";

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
  /** The files of whole projects that were passed over as libraries. */
  libraries?: { author: Author; path: string }[];
}

/**
 * Finds the pairs of authors who share much uncommon code in any of `modules`, or in the rest of a
 * whole project. If `parts` are given, a project's page is compared only if its folder is one.
 */
export function findPairs(
  everyone: Author[],
  modules: string[],
  starter: Record<string, string>,
  parts?: string[],
): ClassComparison {
  const students = everyone.filter(({ kind }) => kind === "student");
  const authors = [...students, ...everyone.filter(({ kind }) => kind !== "student")];
  const given = starterRuns(starter);
  const project = authors.some(({ sources }) => sources.isProject)
    ? readProjects(authors, starter, given)
    : undefined;
  const prints = project?.prints ?? authors.map(({ sources }) => fingerprint(sources));
  const isAskedFor = (unit: string): boolean =>
    !parts || !unit.includes("/") || parts.some((part) => `/${unit}`.includes(`/${part}/`));

  const found = [...modules, ...(project?.units.filter(isAskedFor) ?? [])].flatMap((module) => {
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
    libraries:
      project &&
      students.flatMap((author, at) =>
        project.prints[at]!.libraries.map((path) => ({ author, path })),
      ),
  };
}

/** `units` are those that are no graded module. It adds the starter's runs to `given`. */
function readProjects(
  authors: Author[],
  starter: Record<string, string>,
  given: Set<number>,
): { prints: ProjectPrint[]; units: string[] } {
  const ours = authors
    .filter(({ kind }) => kind === "published")
    .map(({ sources }) => sources.files);
  const folders = pageFolders([starter, ...ours].flatMap((files) => Object.keys(files)));
  const handedOut: Sources = { isProject: true, files: starter, entries: {}, problems: {} };
  for (const pieces of fingerprintProject(handedOut, {}, folders).modules.values())
    for (const run of runsOf(pieces)) given.add(run);
  const prints = authors.map(({ sources }) => fingerprintProject(sources, starter, folders));
  const graded = new Set(authors.flatMap(({ sources }) => Object.keys(sources.entries)));
  const units = new Set(prints.flatMap(({ modules }) => [...modules.keys()]));
  return { prints, units: [...units].filter((unit) => !graded.has(unit)) };
}

/** The runs in the starter files, and in the code samples of the handout. */
export function starterRuns(
  starter: Record<string, string>,
  options: FingerprintOptions = { forgiveSlips: false },
): Set<number> {
  const texts = Object.entries(starter).flatMap(([path, text]) => {
    if (path.endsWith(".md")) return captures(/^```.*\n([^]*?)^```/gm, text);
    return isCodeFile(path) || /\.[jt]sx$/i.test(path) ? [text] : [];
  });
  // Each file is read alone, so that names imported from a provided module count as given ones.
  const prints = texts.map((text) =>
    fingerprint({ files: { text }, entries: { text: "text" }, problems: {} }, options),
  );
  return runsOf(prints.flatMap(({ modules }) => modules.get("text")!));
}
