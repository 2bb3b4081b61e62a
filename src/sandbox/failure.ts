import type { Location } from "../bundle/modules.js";

export type { Location };

/** What went wrong, in the order a student reads it. All of it may hold a student's own text. */
export interface Failure {
  reason: string;
  /** The smallest sequence of calls that shows it, one to a line. */
  calls?: string[];
  expected?: string;
  actual?: string;
  /** Lines for a fixed-width font, such as a board. */
  drawing?: string;
  location?: Location;
  hint?: string;
  printed?: string;
  /** The command that repeats it. */
  repeat?: string;
}
