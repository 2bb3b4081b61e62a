import type { ShownComment } from "../../comments/types.js";
import type { MarkTerms } from "../../marks/explanation.js";
import type { Mark } from "../../types.js";
import type { PartFiles } from "./part-files.js";
import type { ShownResult } from "./redact.js";

/** All that is shown of one student, in their feedback or on the class page. */
export interface ShownStudent {
  result: ShownResult;
  /** Text by path. */
  files: Record<string, string>;
  partFiles: PartFiles;
  mark?: Mark;
  terms?: MarkTerms;
  comments?: ShownComment[];
  /** Shown above the result's own notes. */
  notes: string[];
}
