export interface TermOptions {
  /** The term file. */
  file: string;
  /** Where the page and CSV go. The default is `gradebox-out/<the file's name>`, beside the file. */
  out?: string;
  /** An exported gradebook. A copy with a column filled in for each assignment goes to `out`. */
  gradebook?: string;
  /** Fills in the marks so far where the rubric is not finished. */
  allowUnmarked?: boolean;
}
