import type { Assignment } from "./assignment.js";
import type { Ladder } from "./ladder/ladder.js";
import type { SiteServices } from "./services.js";
import type { Throttle } from "./web/throttle.js";

/** What routes work with. */
export interface Site extends SiteServices {
  /** In the term file's order. */
  assignments: Assignment[];
  ladders: Map<Assignment, Ladder>;
  /** From `--url`. */
  origin?: string;
  throttle: Throttle;
}
