import type { Person } from "../../intake/people/person.js";

/** What a term left in one assignment's folder. Paths are from that folder. */
export interface Allowances {
  /** The term file. */
  term: string;
  /** The folders that share the budget. */
  others: string[];
  /** Hashes of the files that the spending depends on, by path. */
  settings: Record<string, string>;
  due?: string;
  /** A hash of the marks that the term's page shows. */
  marks: string;
  /** Empty in a term without late days. */
  students: { person: Person; available: number; used: number; doubt?: string }[];
  /** The days used are not the ones that the term planned with. */
  hasChanged?: boolean;
}

export interface TermLink {
  stored: Allowances;
  /** Sentences on what has changed outside this folder since the term was run. */
  changes: string[];
  /** The days that each student was to use, by their present id. Absent without a budget. */
  planned?: Map<string, number>;
  /** The deadline has moved, or somebody who used days has left. */
  isOutdated?: boolean;
}
