import type { ClassResults, StudentResult } from "../../base/results.js";
import type { WordedDoubt } from "../../gradebook/marks/doubt-kinds.js";
import type { Mark } from "../../gradebook/types.js";
import type { CopiedPlayer } from "../../similarity/players.js";
import type { WorkOptions } from "./executor.js";

export interface GradeOptions extends WorkOptions {
  /** A built-in id, an id in the current course folder, or a path. */
  assignment: string;
  /** A folder or a zip: one subfolder or zip for each student, or a course system's download. */
  source: string;
  /** Where results and reports are kept. The default is `gradebox-out/<assignment id>`. */
  out?: string;
  /** The names of the parts to grade. The default is all of them. */
  only?: string[];
  /** The default is the seed kept in `out`, which the first run draws in secret. */
  seed?: number;
  /** A roster or exported gradebook. `out` remembers it, and `false` forgets it. */
  roster?: string | false;
  /** A course file. `out` remembers it, and `false` forgets it. */
  course?: string | false;
  onProgress?: (done: number, total: number) => void;
}

/** What `grade --json` prints. */
export interface GradeResults extends ClassResults {
  students: (StudentResult & { mark: Mark; doubts: WordedDoubt[]; copiedPlayer?: CopiedPlayer })[];
}
