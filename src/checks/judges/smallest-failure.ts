import { WRONG_ANSWER, type Failure } from "../../base/failure.js";
import { deriveSeed } from "../../base/seeds.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { JUDGED_PRINT_LIMIT, PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import type { ExportLoader } from "../../sandbox/host/roles.js";
import type { Export } from "../../sandbox/host/subject.js";
import { formatCalls, type CallRecord } from "../../sandbox/host/transcript.js";
import { clone } from "../../sandbox/values/clone.js";
import { shapeOf } from "../../sandbox/values/shape.js";
import { show } from "../../sandbox/values/show.js";
import { shrinkMiss, type Case, type Cases } from "./cases.js";
import type { CheckContext, Verdict } from "./check.js";
import { ActiveTrial } from "./trial.js";

export interface Search<Type, Input> {
  cases: Cases<Input>;
  /** Tries one input, and throws StudentFault if the student gets it wrong. */
  run(trial: ActiveTrial<Type>, input: Input): void;
  /** Every input gets a load of its own, as each game of a player does. */
  fresh?: boolean;
  /** `run` holds the student's objects, where the other verbs get copies. */
  live?: boolean;
  judgesPrinting?: boolean;
  forbidden?: string[];
}

export interface SearchPlan<Type, Input> extends Search<Type, Input> {
  subject: Export<Type>;
  /** Node's way of printing an object costs milliseconds a load, so it is used where it matters. */
  printsExactly?: boolean;
}

interface Try<Input> {
  input: Input;
  seed: number;
  /** The calls of the previous try are shown as part of this one's example. */
  continues?: boolean;
}

interface Miss {
  fault: StudentFault;
  calls: CallRecord[];
  printed: string;
  /** Tries the same again, and gives what it prints as Node would write it. */
  reprint(): string | undefined;
}

const OTHER_DRAWS = 6;

const LEFTOVER =
  "It goes wrong only after earlier calls, so something is kept between them: " +
  "look for a static field, or a variable outside the function or class.";

/** Tries a check's inputs on one student, and reports the smallest that goes wrong. */
export function searchForFailure<Type, Input>(
  plan: SearchPlan<Type, Input>,
  context: CheckContext,
): Verdict {
  const guestSeed = deriveSeed(context.seed, "guest");
  const cases = plan.cases(context.seed);
  const tries = cases.map(({ input }, index) => ({ input, seed: guestSeed + index }));
  const attempt = (some: Try<Input>[]): SearchResult => attemptInOneContext(plan, context, some);
  let found: SearchResult = { tried: 0 };
  if (plan.fresh) {
    for (let index = 0; index < tries.length && !found.miss; index++) {
      found = { ...attempt([tries[index]!]), tried: index + 1 };
    }
  } else found = attempt(tries);
  if (!found.miss) return {};
  const index = found.tried - 1;
  const { event, whileLoading } = found.miss.fault;
  const isFinal =
    context.isQuiet || whileLoading || hasOverrun(found.miss) || event.kind === "tampered";
  const miss = isFinal
    ? found.miss
    : smallestMiss(cases[index]!, tries.slice(0, index + 1), found.miss, attempt);
  const isBrief = miss.printed !== "" && !isFinal && !plan.judgesPrinting;
  const printed = (isBrief ? miss.reprint() : undefined) ?? miss.printed;
  return { failure: describe(plan.subject, { ...miss, printed }) };
}

/** Each candidate gets a fresh load, so the example shown fails just as it is written. */
function smallestMiss<Input>(
  failing: Case<Input>,
  history: Try<Input>[],
  first: Miss,
  attempt: (tries: Try<Input>[]) => SearchResult,
): Miss {
  const { seed } = history.at(-1)!;
  const alone = (input: Input): Try<Input>[] => [{ input, seed, continues: true }];
  const twice = (input: Input): Try<Input>[] => [...alone(input), ...alone(input)];
  const afterPrevious = (input: Input): Try<Input>[] => [...history.slice(-2, -1), ...alone(input)];
  for (const arrange of [alone, twice, afterPrevious]) {
    const missAt = (input: Input): Miss | undefined => attempt(arrange(input)).miss;
    const whole = missAt(failing.input);
    if (!whole) continue;
    const { miss, input, isComplete } = shrinkMiss(failing, whole, missAt, hasOverrun);
    if (arrange !== alone) return withLeftoverHint(miss);
    return isComplete ? luckiestMiss(miss, { input, seed }, attempt) : miss;
  }
  return withLeftoverHint(first);
}

/** Code that draws random numbers may show the same fault sooner on other draws. */
function luckiestMiss<Input>(
  known: Miss,
  { input, seed }: Try<Input>,
  attempt: (tries: Try<Input>[]) => SearchResult,
): Miss {
  let luckiest = known;
  for (let other = 1; other <= OTHER_DRAWS && luckiest.calls.length > 2; other++) {
    const { miss } = attempt([{ input, seed: seed - other }]);
    if (hasOverrun(miss) || endingOf(miss) === endingOf(known)) break;
    if (miss && miss.calls.length < luckiest.calls.length) luckiest = miss;
  }
  return luckiest;
}

/** Enough of a miss to tell whether other draws changed its course. */
function endingOf(miss: Miss | undefined): string {
  const results = miss?.calls.slice(-100).map(({ outcome }) => outcome && show(outcome.value));
  return JSON.stringify([miss?.calls.length, results, miss?.fault.failure.actual]);
}

/** A loop that is shown to be stuck costs no time, so its input can be made smaller. */
function hasOverrun(miss: Miss | undefined): boolean {
  return miss?.fault.isCostly === true;
}

function withLeftoverHint(miss: Miss): Miss {
  miss.fault.failure.hint = LEFTOVER;
  return miss;
}

interface SearchResult {
  miss?: Miss;
  tried: number;
}

function attemptInOneContext<Type, Input>(
  plan: SearchPlan<Type, Input>,
  context: CheckContext,
  tries: Try<Input>[],
  entrant: ExportLoader = context.student,
): SearchResult & { calls: CallRecord[] } {
  let sandbox: OpenSandbox<Type> | undefined;
  let trial: ActiveTrial<Type> | undefined;
  let calls: CallRecord[] = [];
  let tried = 0;
  const printsBriefly = !plan.judgesPrinting && !plan.printsExactly;
  const exactly = (): ReturnType<typeof attemptInOneContext> =>
    attemptInOneContext({ ...plan, printsExactly: true }, context, tries, entrant);
  try {
    const { subject, forbidden, live } = plan;
    const { seed } = tries[0]!;
    sandbox = entrant.open(subject, { seed, forbidden, live, copies: !live, printsBriefly });
    trial = new ActiveTrial(sandbox, entrant);
    try {
      for (const { input, seed, continues } of tries) {
        sandbox.transcript = calls = continues ? calls : [];
        tried++;
        sandbox.begin(seed, plan.judgesPrinting ? JUDGED_PRINT_LIMIT : PRINT_LIMIT);
        // A copy, so that a grader which sorts or pops its input cannot change the next student's.
        plan.run(trial, clone(input));
      }
    } finally {
      sandbox.audit();
    }
    if (!printsBriefly || !trial.hasReadPrinted) return { tried, calls };
  } catch (error) {
    if (printsBriefly && trial?.hasReadPrinted) return exactly();
    const isOddAnswer =
      error instanceof TypeError &&
      entrant === context.student &&
      answersLookOdd(plan, context, tries[tried - 1]!, calls);
    const fault = isOddAnswer ? oddAnswer(entrant, calls) : error;
    if (!(fault instanceof StudentFault) || fault.entrant !== entrant) throw error;
    const shown = fault.event.kind === "tampered" ? [] : calls;
    return {
      tried: Math.max(tried, 1),
      calls,
      miss: {
        fault,
        calls: shown,
        printed: sandbox?.printed ?? "",
        reprint: () => exactly().miss?.printed,
      },
    };
  } finally {
    sandbox?.close();
  }
  return exactly();
}

/**
 * A grader that reads `result.length` throws when the student returns nothing. That is the
 * student's fault only if the answers differ in shape from the solution's, which it can read.
 */
function answersLookOdd<Type, Input>(
  plan: SearchPlan<Type, Input>,
  context: CheckContext,
  failing: Try<Input>,
  calls: CallRecord[],
): boolean {
  if (calls.length === 0) return false;
  if (!context.solution) return true;
  const ours = attemptInOneContext(plan, context, [failing], context.solution).calls;
  const shape = (call: CallRecord): string => `${call.member} ${shapeOf(call.outcome?.value)}`;
  const usual = new Set(ours.map(shape));
  return calls.some((call) => !usual.has(shape(call)));
}

function oddAnswer(entrant: ExportLoader, calls: CallRecord[]): StudentFault {
  const reason = "The result is not the kind of value that was asked for.";
  return entrant.fault({ reason, cause: WRONG_ANSWER, actual: show(calls.at(-1)!.outcome?.value) });
}

function describe(subject: Export, { fault, calls, printed }: Miss): Failure {
  return {
    ...fault.failure,
    calls: fault.failure.calls ?? (calls.length > 0 ? formatCalls(subject, calls) : undefined),
    printed: fault.failure.printed ?? (printed.slice(0, PRINT_LIMIT) || undefined),
  };
}
