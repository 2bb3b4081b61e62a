// A right solution may be slower than the instructor's, and must not lose a test for that.
import { HIGHEST_LIMITS } from "../../sandbox/host/limits.js";

/** How many times the solution's CPU time a student should have for a test. */
export const HEADROOM = 4;

/** The limit that suits a test which takes the solution so long. */
export function cpuLimitFor(solutionSeconds: number): number {
  return Math.min(Math.ceil(HEADROOM * solutionSeconds), HIGHEST_LIMITS.cpuSeconds);
}
