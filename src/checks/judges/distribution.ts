import { WRONG_ANSWER, type Drawing, type Failure } from "../../base/failure.js";
import { drawingText } from "../../base/failure-text.js";
import { deriveSeed } from "../../base/seeds.js";
import { TAMPERED } from "../../sandbox/host/explain.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import type { AnyFunction, Export, Result } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import { show } from "../../sandbox/values/show.js";
import { keyOf } from "./cases.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import { OddsTest } from "./statistics.js";

export interface DistributionOptions<Type extends AnyFunction> extends CheckOptions {
  /** The argument lists to try. Each is drawn from on its own. One empty list, unless given. */
  cases?: Parameters<Type>[];
  /** Names the outcome that a result counts as. The result as text, unless given. */
  outcome?(result: Result<Type>, ...args: Parameters<Type>): string;
  /** The weight of each outcome. An outcome that is not listed fails at once. */
  odds: Record<string, number> | ((...args: Parameters<Type>) => Record<string, number>);
  /** The smallest bias that is caught: 0.01 catches 26% or 24% in place of 25%. */
  within: number;
  /** The chance that a right solution fails this check. 1e-8, unless given. */
  falseAlarm?: number;
  draw?(...args: Parameters<Type>): Drawing;
}

/** The distinct results of one batch of draws, each with its count. */
type Tally = [result: unknown, count: number][];

/** The draws so far. If a limit ended them, the fault is kept, since reaching it again is slow. */
interface Draws {
  tallies: Tally[];
  overrun?: StudentFault;
}

/** Few enough that little is drawn in vain once the odds are clear. */
const DRAWS_PER_CALL = { first: 25, most: 1_000 };
/** Large biases show early. These many draws make the reported shares worth reading. */
const DRAWS_FOR_REPORT = 1_000;

export function judgeDistribution<Type extends AnyFunction>(
  subject: Export<Type>,
  options: DistributionOptions<Type>,
): (context: CheckContext) => Verdict {
  const { within, falseAlarm = 1e-8, cases = [[] as unknown as Parameters<Type>] } = options;
  if (!(within >= 0.001 && within < 1)) throw new Error(`"within" must be from 0.001 up to 1.`);
  if (!(falseAlarm > 0 && falseAlarm < 1)) throw new Error(`"falseAlarm" must be between 0 and 1.`);
  if (cases.length === 0) throw new Error(`"cases" is empty, so nothing would be checked.`);
  // Wald's test ends long before this unless the odds are about halfway to the bias.
  const maxDraws = Math.ceil(40 / within ** 2);

  function outcomeOf(result: unknown, args: Parameters<Type>): string {
    if (!options.outcome) return typeof result === "string" ? result : show(result);
    try {
      return options.outcome(result as Result<Type>, ...clone(args));
    } catch (error) {
      // The result has the wrong shape. If the solution's has too, the grader gets the blame.
      if (error instanceof TypeError) return show(result);
      throw error;
    }
  }

  function drawFrom(
    open: () => OpenSandbox<Type>,
    args: Parameters<Type>,
    drawn: Draws,
  ): Failure | undefined {
    const odds = normalise(
      typeof options.odds === "function" ? options.odds(...args) : options.odds,
    );
    const test = new OddsTest(odds, within, falseAlarm / cases.length);
    const counts = new Map<string, number>();
    let isWrong = false;
    for (let draws = 0, next = 0; draws < maxDraws; next++) {
      const batch = Math.min(Math.max(draws, DRAWS_PER_CALL.first), DRAWS_PER_CALL.most);
      const rows = drawn.tallies[next] ?? drawMore(open, args, batch, drawn);
      if (!isTallyOf(batch, rows)) return TAMPERED;
      drawn.tallies[next] = rows;
      for (const [result, count] of rows) {
        const outcome = outcomeOf(result, args);
        if (!odds.has(outcome)) return impossible(outcome, odds);
        counts.set(outcome, (counts.get(outcome) ?? 0) + count);
      }
      draws += batch;
      const evidence = test.weigh(counts, draws);
      isWrong ||= evidence === "wrong";
      if (isWrong && draws >= DRAWS_FOR_REPORT) return biased(odds, counts, draws);
      if (!isWrong && evidence === "right" && draws >= DRAWS_FOR_REPORT) break;
    }
    return undefined;
  }

  return ({ student, seed, partSeed }) => {
    for (const [index, args] of cases.entries()) {
      let sandbox: OpenSandbox<Type> | undefined;
      const open = (): OpenSandbox<Type> =>
        (sandbox ??= student.open(subject, {
          printsBriefly: true,
          seed: deriveSeed(seed, "guest", index),
        }));
      let failure: Failure | undefined;
      try {
        failure = drawFrom(open, args, drawsSoFar(student, subject, [partSeed, args]));
      } catch (error) {
        if (!(error instanceof StudentFault) || error.whileLoading) throw error;
        ({ failure } = error);
      } finally {
        sandbox?.audit();
        sandbox?.close();
      }
      if (!failure) continue;
      const drawing = [options.draw?.(...clone(args)), failure.drawing]
        .flatMap((each) => (each ? drawingText(each) : []))
        .join("\n\n");
      const printed = failure.printed ?? (sandbox?.printed.slice(0, PRINT_LIMIT) || undefined);
      const calls = [subject.showCall("", args)];
      return { failure: { ...failure, calls, drawing: drawing || undefined, printed } };
    }
    return {};
  };
}

function drawMore<Type>(
  open: () => OpenSandbox<Type>,
  args: unknown[],
  count: number,
  drawn: Draws,
): unknown {
  if (drawn.overrun) throw drawn.overrun;
  const sandbox = open();
  try {
    return sandbox.tally(args, count);
  } catch (error) {
    if (!(error instanceof StudentFault) || error.event.kind !== "overran") throw error;
    error.failure.printed = sandbox.printed.slice(0, PRINT_LIMIT) || undefined;
    throw (drawn.overrun = error);
  }
}

/** Checks of one part that make the same call share their draws. Hidden ones have another seed. */
function drawsSoFar(student: CheckContext["student"], subject: Export, call: unknown): Draws {
  const byCall = student.remember(subject, () => new Map<string, Draws>());
  const key = keyOf(call);
  if (!byCall.has(key)) byCall.set(key, { tallies: [] });
  return byCall.get(key)!;
}

function normalise(weights: Record<string, number>): Map<string, number> {
  const entries = Object.entries(weights).filter(([, weight]) => weight !== 0);
  const total = entries.reduce((sum, [, weight]) => sum + weight, 0);
  if (entries.length === 0 || !entries.every(([, weight]) => weight > 0)) {
    throw new Error(`"odds" must give each outcome a weight above 0.`);
  }
  return new Map(entries.map(([outcome, weight]) => [outcome, weight / total]));
}

function isTallyOf(draws: number, rows: unknown): rows is Tally {
  if (!Array.isArray(rows)) return false;
  const counts = rows.map((row) => (Array.isArray(row) ? (row[1] as number) : NaN));
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.every((count) => Number.isInteger(count) && count > 0) && total === draws;
}

function impossible(outcome: string, odds: Map<string, number>): Failure {
  return {
    reason: "That result should never come up.",
    cause: WRONG_ANSWER,
    expected: `one of: ${[...odds.keys()].join("; ")}`,
    actual: outcome.slice(0, 300),
  };
}

function biased(odds: Map<string, number>, counts: Map<string, number>, draws: number): Failure {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`.padStart(9);
  const width = Math.max(...[...odds.keys()].map((outcome) => outcome.length));
  const rows = [...odds].map(
    ([outcome, chance]) =>
      outcome.padEnd(width) + percent(chance) + percent((counts.get(outcome) ?? 0) / draws),
  );
  return {
    reason: `In ${draws.toLocaleString("en-US")} tries, the odds were further off than chance explains.`,
    cause: WRONG_ANSWER,
    drawing: [`${"".padEnd(width)} expected   actual`, ...rows].join("\n"),
  };
}
