import type { Author, SimilarPair } from "./pairs.js";

/** A class after comparison, with all that its page and its JSON need. */
export interface SimilarityReport {
  assignment: string;
  title: string;
  /** How many submissions were compared. A group's counts once. */
  compared: number;
  /** The most suspicious first. */
  pairs: SimilarPair[];
  /** How many weaker pairs were left off a very long list. */
  omitted: number;
  /** Students, or single files of theirs, that could not be compared. */
  skipped: (Pick<Author, "id" | "name"> & { reason: string })[];
  notes: string[];
}
