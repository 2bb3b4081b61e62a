import type { Passage } from "../passages.js";

export interface ShownPair {
  /** Counted from 1, the most suspicious first. */
  rank: number;
  authors: [string, string];
  score: number;
  shares: string[];
  /** Absent far down a long list. */
  passages?: Passage[];
}

export interface SimilarityData {
  title: string;
  headline: string;
  pairs: ShownPair[];
  omitted: number;
  /** Lines under a heading. */
  lists: [string, string[]][];
}
