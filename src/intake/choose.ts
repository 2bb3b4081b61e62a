import { compareText, copyNumber, isSideFolder, type SourceName } from "./file-names.js";
import type { Entry } from "./types.js";

/** A file that could be the module being looked for. */
export interface Candidate extends SourceName {
  entry: Entry;
  /** How its name fits: as it is, once a copy's suffix is removed, or as one word among others. */
  fit: "exact" | "copy" | "loose";
  /** It is empty, or the same as the starter file. */
  untouched?: boolean;
  /** How many of the graded modules its folder holds. */
  company?: number;
}

// The first rule that tells two candidates apart decides, and the higher score wins.
const RULES: { because: string; score(candidate: Candidate): number }[] = [
  {
    because: "the other is empty or an unchanged starter file",
    score: (c) => -Number(!!c.untouched),
  },
  { because: "its name is the one asked for", score: (c) => -Number(c.fit === "loose") },
  {
    because: "the other is in a folder of copies or build output",
    score: (c) => -Number(isSideFolder(c.folder)),
  },
  {
    because: "TypeScript comes before JavaScript",
    score: (c) => Number(c.extension.endsWith("ts")),
  },
  { because: "it was uploaded later", score: (c) => c.entry.upload ?? 0 },
  { because: "its folder holds more of the assignment's files", score: (c) => c.company ?? 0 },
  { because: "it is nearer the top folder", score: (c) => -c.entry.path.split("/").length },
  { because: "its name is the one asked for", score: (c) => Number(c.fit === "exact") },
  { because: "it has the highest copy number", score: (c) => copyNumber(c.stem) },
  { because: "code comes before data", score: (c) => -Number(c.extension === ".json") },
];

function decidingRule(a: Candidate, b: Candidate): (typeof RULES)[number] | undefined {
  return RULES.find((rule) => rule.score(a) !== rule.score(b));
}

/** Best first. */
export function rankCandidates(candidates: readonly Candidate[]): Candidate[] {
  return candidates.toSorted((a, b) => {
    const rule = decidingRule(a, b);
    return rule ? rule.score(b) - rule.score(a) : compareText(a.entry.path, b.entry.path);
  });
}

export function explainChoice(chosen: Candidate, other: Candidate): string {
  const because = decidingRule(chosen, other)?.because ?? "it comes first by name";
  return `Used ${chosen.entry.path} and not ${other.entry.path}, because ${because}.`;
}
