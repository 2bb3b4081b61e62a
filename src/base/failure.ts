/** A line of a student's own file. */
export interface Location {
  /** A path in the student's own submission. */
  file: string;
  line: number;
  /** The text of that line. */
  source: string;
}

/** One remark of TypeScript's or ESLint's on a student's file. */
export interface Finding {
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
  /** Such as "TS2322" or "eqeqeq". */
  rule: string;
  message: string;
  /** The text of the line. */
  source: string;
  /** A warning costs nothing. */
  severity: "error" | "warning";
}

/** What went wrong, in the order a student reads it. All of it may hold a student's own text. */
export interface Failure {
  reason: string;
  /** The smallest sequence of calls that shows it, one to a line. */
  calls?: string[];
  expected?: string;
  actual?: string;
  /** Lines that start with "- " (expected only), "+ " (actual only) or two spaces. */
  diff?: string;
  /** What TypeScript or ESLint found, each at its line. */
  findings?: Finding[];
  /** Lines for a fixed-width font, such as a board. */
  drawing?: string;
  location?: Location;
  /** The test that failed, by its name, and the line of the test file at which it did. */
  test?: Location & { name: string };
  hint?: string;
  /** In the file that failed. They are there to help, and the check does not mark them. */
  typeErrors?: Finding[];
  printed?: string;
  /** The command that repeats it. */
  repeat?: string;
}
