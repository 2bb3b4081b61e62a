import { TooLong } from "../../base/errors.js";
import { quotedIn, type Failure } from "../../base/failure.js";
import { failureText } from "../../base/failure-text.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { Hold } from "../../base/results.js";
import { deriveSeed } from "../../base/seeds.js";
import type { Sources } from "../../base/sources.js";
import type { CheckContext, Verdict } from "../../checks/judges/check.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { GradedEntrant } from "../../sandbox/host/roles.js";
import { NO_FINDINGS } from "../../source/analysis/types.js";
import { describeGraderError, type NamedCheck } from "../assignment/grader.js";
import { placeInGrader } from "../assignment/places.js";
import type { LoadedAssignment } from "./loaded-assignment.js";

export interface Seeds {
  public: number;
  hidden: number;
}

/** Ways in which `verify`, `new` and the site grade otherwise than usual. */
export interface GradingMode {
  /** No check runs after the first that fails. */
  firstFailureOnly?: boolean;
  /** No part is tried again with pieces of the solution, or without a line that throws. */
  withoutRetries?: boolean;
  /** Checks of types and lint pass without a look at the code. */
  withoutAnalysis?: boolean;
  /** No failure gets advice on the slip behind it. */
  withoutAdvice?: boolean;
  /** No failure in the isolate goes to the project's own runner. */
  withoutRunner?: boolean;
  /** A suite stops at its first failure. In the isolate a test gets a call's time, and an overrun stands. */
  isHasty?: boolean;
  /** The first overrun ends the job, whose output is then `isTooLong`. */
  isFirstTry?: boolean;
  /** Skipped checks are run too, to learn which of them would pass. */
  triesSkipped?: boolean;
}

export interface GradingRun extends GradingMode {
  assignment: LoadedAssignment;
  seeds: Seeds;
  /** The student's files. */
  sources: Sources;
  solution: GradedEntrant | undefined;
  players: Map<string, GradedEntrant>;
  /** Collects the solution's answers, while a kit is being made. */
  recording?: Map<string, string>;
  /** Collects what checks say of the work as a whole. */
  notes?: Set<string>;
  holds?: Map<string, Hold>;
}

/** What is known of the submission when a check's turn comes. */
export type EarlierResults = Pick<CheckContext, "hasLost" | "isQuiet">;

const NOTHING_LOST: EarlierResults = { hasLost: () => false };

export type CheckVerdict = Verdict & { graderFault?: string };

/** Our solution's own verdict on each check, which is the same for every student of a run. */
const solutionVerdicts = new WeakMap<NamedCheck, { seed: number; verdict: CheckVerdict }>();

/** Playing games and running a student's own tests take too long to do for a second opinion. */
export function isCostly({ kind }: NamedCheck["check"]): boolean {
  return kind === "strength" || kind === "own tests";
}

/**
 * Runs one check. A failure stands only if our solution passes the very same check. For a costly
 * check, `verify` has shown that beforehand.
 */
export async function judge(
  named: NamedCheck,
  student: GradedEntrant,
  run: GradingRun,
  earlierResults = NOTHING_LOST,
): Promise<CheckVerdict> {
  const verdict = await judgeUnconfirmed(named, student, run, earlierResults);
  // A suite ends a first try by itself, before its tests have taken their whole timeouts.
  if (run.isFirstTry && verdict.failure?.cause?.kind === "overran" && named.check.kind !== "test")
    throw new TooLong();
  if (!verdict.failure || !run.solution || isCostly(named.check)) return verdict;
  const ours = await solutionVerdict(named, run.solution, run);
  if (ours.failure)
    return blameGrader("The assignment's own solution fails this check.", ours.failure, named, run);
  return ours.graderFault === undefined ? verdict : ours;
}

async function solutionVerdict(
  named: NamedCheck,
  solution: GradedEntrant,
  run: GradingRun,
): Promise<CheckVerdict> {
  const seed = seedOf(named, run.seeds);
  const known = solutionVerdicts.get(named);
  if (known?.seed === seed) return known.verdict;
  const verdict = await judgeUnconfirmed(named, solution, run);
  solutionVerdicts.set(named, { seed, verdict });
  return verdict;
}

const OUTER_VARIABLE =
  "A function passed as an argument travels as its source text, so it may use nothing from around it.";

function blameGrader(
  what: string,
  failure: Failure,
  named: NamedCheck,
  run: GradingRun,
): CheckVerdict {
  const place = placeInGrader(named.check.origin, run.assignment.pack.grader);
  const passesFunction = failure.calls?.some((call) => /=>|\bfunction\b/.test(call));
  const hint =
    passesFunction && V8_ERRORS.notDefined.test(quotedIn(failure.cause))
      ? OUTER_VARIABLE
      : undefined;
  return {
    graderFault: `${place}${what}\n${failureText({ ...failure, hint: hint ?? failure.hint })}`,
  };
}

function seedOf({ hidden }: NamedCheck, seeds: Seeds): number {
  return hidden ? seeds.hidden : seeds.public;
}

export async function judgeUnconfirmed(
  named: NamedCheck,
  student: GradedEntrant,
  run: GradingRun,
  earlierResults = NOTHING_LOST,
): Promise<CheckVerdict> {
  const { id, check } = named;
  const { assignment, seeds, solution, players, recording } = run;
  for (const entrant of [student, solution, ...players.values()])
    entrant?.enterScope(id, earlierResults.isQuiet);
  const recorded = assignment.pack.recorded;
  const context: CheckContext = {
    ...earlierResults,
    seed: deriveSeed(seedOf(named, seeds), "check", id),
    partSeed: deriveSeed(seedOf(named, seeds), "part", check.part),
    sharedSeed: (purpose) => deriveSeed(seedOf(named, seeds), "shared", purpose),
    student,
    imports: { wanted: assignment.pack.outline, packages: assignment.pack.packages },
    note: (text) => void (named.hidden || student === solution || run.notes?.add(text)),
    withhold: (hold) => void (student === solution || run.holds?.set(JSON.stringify(hold), hold)),
    foretell: student === solution ? undefined : assignment.services.foretell,
    isHasty: run.isHasty,
    isFirstTry: run.isFirstTry,
    askRunner: assignment.services.runTests,
    sources: student === solution ? assignment.pack.solution! : run.sources,
    prepared: assignment.pack.prepared[id],
    analyse: async () =>
      run.withoutAnalysis ? NO_FINDINGS : assignment.services.analyse(id, context.sources),
    solution,
    recorded: (recording ?? recorded) && {
      get: (input) => recorded?.[`${id} ${input}`],
      set: (input, answers) => void recording?.set(`${id} ${input}`, answers),
    },
    player(name) {
      const player = players.get(name);
      if (!player) throw new Error(`"${name}" is not one of the assignment's players.`);
      return player;
    },
  };
  try {
    return await check.judge(context);
  } catch (error) {
    if (error instanceof TooLong) throw error;
    if (!(error instanceof StudentFault))
      return { graderFault: describeGraderError(error, assignment.pack.grader, check.origin) };
    if (error.entrant === student) return { failure: error.failure };
    return blameGrader("The assignment's own code failed.", error.failure, named, run);
  }
}
