import {
  compareText,
  copyNumber,
  countAnswerFolders,
  isAnswerName,
  isSideFolder,
  type SourceName,
} from "./file-names.js";
import type { Entry } from "./types.js";

/** A file that could be the module being looked for. */
export interface CandidateFile extends SourceName {
  entry: Entry;
  /** How its name fits: as it is, once a copy's suffix is removed, or as one word among others. */
  fit: "exact" | "copy" | "loose";
  /** It is empty, or the same as the starter file. */
  untouched?: boolean;
  /** How many of the graded modules its folder holds. */
  company?: number;
  /** How many of its folders are those that the assignment names for it. */
  folderFit?: number;
}

interface Preference {
  because: string;
  /** A choice that it makes is no guess. */
  sure?: boolean;
  score(candidate: CandidateFile): number;
}

/** Above 0 for a file that is named or placed like a solution that the course gave out. */
export function answerLikeness({ folder, stem, fit }: CandidateFile): number {
  return countAnswerFolders(folder) + Number(fit === "loose" && isAnswerName(stem));
}

// The first rule that tells two candidates apart decides, and the higher score wins.
const RULES: Preference[] = [
  {
    because: "the other is named like the course's own solution",
    score: (c) => -answerLikeness(c),
  },
  {
    because: "the other is empty or an unchanged starter file",
    sure: true,
    score: (c) => -Number(!!c.untouched),
  },
  { because: "its name is the one asked for", score: (c) => -Number(c.fit === "loose") },
  { because: "it is in the folder asked for", sure: true, score: (c) => c.folderFit ?? 0 },
  {
    because: "the other is in a folder of copies or build output",
    score: (c) => -Number(isSideFolder(c.folder)),
  },
  {
    because: "TypeScript comes before JavaScript",
    score: (c) => Number(c.extension.endsWith("ts")),
  },
  { because: "it was uploaded later", sure: true, score: (c) => c.entry.upload ?? 0 },
  { because: "its folder holds more of the assignment's files", score: (c) => c.company ?? 0 },
  { because: "it is nearer the top folder", score: (c) => -c.entry.path.split("/").length },
  { because: "its name is the one asked for", score: (c) => Number(c.fit === "exact") },
  { because: "it has the highest copy number", score: (c) => copyNumber(c.stem) },
  { because: "code comes before data", score: (c) => -Number(c.extension === ".json") },
];

function decidingRule(a: CandidateFile, b: CandidateFile): Preference | undefined {
  return RULES.find((rule) => rule.score(a) !== rule.score(b));
}

/** Best first. */
export function rankCandidates(candidates: readonly CandidateFile[]): CandidateFile[] {
  return candidates.toSorted((a, b) => {
    const rule = decidingRule(a, b);
    return rule ? rule.score(b) - rule.score(a) : compareText(a.entry.path, b.entry.path);
  });
}

export function explainChoice(chosen: CandidateFile, other: CandidateFile): string {
  const because = decidingRule(chosen, other)?.because ?? "it comes first by name";
  return `Used ${chosen.entry.path} and not ${other.entry.path}, because ${because}.`;
}

/** Whether the student may well have meant `other`. */
export function isGuess(chosen: CandidateFile, other: CandidateFile): boolean {
  const isCompiled = chosen.extension.endsWith("ts") && other.extension.endsWith("js");
  const isBuildOutput =
    isCompiled && (other.folder === chosen.folder || isSideFolder(other.folder));
  const isShippedSolution = !chosen.untouched && answerLikeness(other) > answerLikeness(chosen);
  if (!chosen.untouched && isBuildOutput) return false;
  if (isShippedSolution && other.fit === "loose") return false;
  return !decidingRule(chosen, other)?.sure;
}
