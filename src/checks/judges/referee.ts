import { deriveSeed } from "../../base/seeds.js";
import { plural } from "../../base/text/plural.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import { isOfOneGame, MOST_OVERRUNS, overrunIn, seriesOf, type Games } from "./series.js";
import { ShareEstimate } from "./statistics.js";
import { refuseAsync } from "./trial.js";

export interface RefereeOptions extends CheckOptions {
  /**
   * Fails by throwing `student.fault(…)`. The seed is the same for every student. After a pass its
   * sandboxes stay open, so that a check which needs this one can go on with code that is warm.
   * `partSeed` is the same for the checks of one part, for games that several of them judge.
   */
  run(student: Entrant, seed: number, partSeed: number): void;
  /**
   * How often `run` must pass, each time with new seeds. Once the student has shown a fault, here or
   * in a check of `after`, the tries go on, and the check pays for the share of them that pass.
   */
  tries?: number;
  /** With `tries`, a fault in the first games of a strength check also makes the tries go on. */
  watches?: { games: Games; first: number };
}

/** In points. Five checks together then come to under 0.6. */
const STANDARD_ERROR = 0.25;
/** So many failures with no pass earn nothing. Luck takes 3 points that way under 3 times in 1,000. */
const FAILURES_PER_POINT = 2;
/** Small checks that share their games are unlucky together, so each needs this many in any case. */
const FEWEST_FAILURES = 8;

function runOnce({ run }: RefereeOptions, context: CheckContext, attempt: number): void {
  const { student } = context;
  const vary = (seed: number): number => (attempt === 0 ? seed : deriveSeed(seed, "try", attempt));
  const opened = student.trackSandboxes();
  try {
    refuseAsync(run(student, vary(context.seed), vary(context.partSeed)));
    for (const sandbox of opened) sandbox.audit();
  } catch (error) {
    if (error instanceof StudentFault)
      error.failure.printed ??= opened.at(-1)?.printed.slice(0, PRINT_LIMIT) || undefined;
    for (const sandbox of opened) sandbox.close();
    throw error;
  }
}

function hasFaultIn({ watches }: RefereeOptions, context: CheckContext): boolean {
  if (!watches) return false;
  const series = seriesOf(watches.games, context);
  for (let game = 0; game < watches.first; game++)
    if (series.resultOf(game) instanceof StudentFault) return true;
  return false;
}

/** Pays what one try earns on average, so that no single lucky or unlucky try decides the points. */
function judgeByTries(options: RefereeOptions, tries: number, context: CheckContext): Verdict {
  const { points, after = [] } = options;
  const lost = after.find(context.hasLost);
  const hopeless = Math.max(FEWEST_FAILURES, FAILURES_PER_POINT * points);
  const estimate = new ShareEstimate(1);
  let fault: StudentFault | undefined;
  let [tried, passed, overruns] = [0, 0, 0];
  const isInDoubt = (): boolean =>
    !estimate.isSettled(STANDARD_ERROR / points) &&
    Boolean(fault ?? lost ?? hasFaultIn(options, context));
  do {
    try {
      runOnce(options, context, tried++);
      passed++;
      estimate.add(1);
    } catch (error) {
      if (!(error instanceof StudentFault) || !isOfOneGame(error, context.student)) throw error;
      fault ??= error;
      overruns += overrunIn(error);
      estimate.add(0);
      if (passed === 0 && (overruns >= 1 || tried >= hopeless)) throw fault;
    }
  } while (overruns < MOST_OVERRUNS && (tried < tries || isInDoubt()));

  if (!fault) return {};
  if (passed === 0) throw fault;
  const earned = Math.floor((10 * points * passed) / tried) / 10;
  const tally = `Your code went wrong in ${tried - passed} of ${tried} tries, which earns ${earned} of ${plural(points, "point")}.`;
  const { reason, cause, location } = fault.failure;
  // The earlier check shows the example, which the student need not read again.
  const failure = lost
    ? { reason: `${tally} Mend "${lost.title}" first.`, cause, location }
    : { ...fault.failure, reason: `${tally} The first: ${reason}` };
  return { failure, points: earned };
}

export function judgeAsReferee(options: RefereeOptions): (context: CheckContext) => Verdict {
  const { tries, watches } = options;
  if (tries === undefined ? watches : !(Number.isInteger(tries) && tries > 0))
    throw new Error(`"tries" is a whole number above 0, and "watches" needs it.`);
  return (context) => {
    if (tries !== undefined) return judgeByTries(options, tries, context);
    runOnce(options, context, 0);
    return {};
  };
}
