import { StudentFault } from "../../sandbox/host/fault.js";
import { JUDGED_PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import { exactly, type Reply } from "../../sandbox/host/replies.js";
import type { JudgedEntrant } from "../../sandbox/host/roles.js";
import type { Export } from "../../sandbox/host/subject.js";
import { formatCalls } from "../../sandbox/host/transcript.js";
import { clone, objectsWithin } from "../../sandbox/values/clone.js";
import { equal } from "../../sandbox/values/compare.js";
import { decode } from "../../sandbox/values/decode.js";
import { kindOf } from "../../sandbox/values/kinds.js";
import { ASKED, DEFAULT_YIELDS, ITERATION, Readings, Yielded } from "../../sandbox/values/views.js";
import { Opaque } from "../../sandbox/values/word.js";
import { keyOf, type Cases } from "./cases.js";
import type { CheckContext, Verdict } from "./check.js";
import { searchForFailure } from "./smallest-failure.js";
import { isCrash, SolutionAnswers, withRecordedSeed } from "./solution-answers.js";
import { cannotSeeInto, type ActiveTrial } from "./trial.js";

export interface LikenessOptions {
  /** How far a number may be from the solution's. */
  tolerance?: number;
  /** What is printed must match the solution's output too. */
  prints?: boolean;
  /** How many of an iterator's values are compared. 1,000, unless given. */
  yields?: number;
}

/** One call, ready to be made. A function also reports its arguments as it left them. */
export type Move = () => Reply & { argsBefore?: unknown };

interface SolutionAnswer {
  threw?: string;
  value?: unknown;
  /** Present only where the solution changed its arguments. */
  args?: unknown[];
  /** If any getter of the answer was read, the names that a student's getters may stand for. */
  getters?: string[];
  printed: string;
}

/** Judges a student by making the same moves on the solution. */
export function likeSolution<Type, Input>(
  subject: Export<Type>,
  cases: Cases<Input>,
  moves: (sandbox: OpenSandbox<Type>, input: Input) => Iterable<Move>,
  { tolerance, prints, yields = DEFAULT_YIELDS }: LikenessOptions,
): (context: CheckContext) => Verdict {
  if (!Number.isInteger(yields) || yields < 1) throw new Error(`"yields" must be 1 or more.`);
  const known = new SolutionAnswers();

  function askSolution(solution: JudgedEntrant, input: Input, seed: number): string {
    const sandbox = solution.open(subject, { seed, copies: true });
    sandbox.transcript = [];
    try {
      sandbox.begin(null, JUDGED_PRINT_LIMIT);
      sandbox.lookWith({ yields, getters: "all" });
      const answers = Array.from(moves(sandbox, clone(input)), (move) =>
        answerTo(move, sandbox, solution),
      );
      return keyOf(answers);
    } finally {
      sandbox.close();
    }
  }

  function answersFor(context: CheckContext, input: Input): SolutionAnswer[] {
    const text = known.get(keyOf(input), context, (ours) => askSolution(ours, input, context.seed));
    return text === undefined ? [] : (decode(JSON.parse(text)) as SolutionAnswer[]);
  }

  function compare(trial: ActiveTrial<Type>, move: Move, answer: SolutionAnswer): void {
    if (answer.threw !== undefined)
      return trial.expectThrow(() => move().value, answer.threw || true);
    trial.sandbox.lookWith({ yields, getters: answer.getters ?? null });
    const { value, args } = exactly(move());
    trial.expect(value, answer.value, { tolerance });
    if (answer.args) trial.expectArguments(args, answer.args, tolerance);
    if (prints) trial.expectPrinted(answer.printed);
  }

  return (context) => {
    const run = (trial: ActiveTrial<Type>, input: Input): void => {
      const answers = answersFor(context, input).values();
      for (const move of moves(trial.sandbox, input)) {
        const { value: answer } = answers.next();
        if (answer) compare(trial, move, answer);
      }
    };
    return searchForFailure(
      { subject, cases, run, judgesPrinting: prints },
      withRecordedSeed(context),
    );
  };

  function answerTo(
    move: Move,
    sandbox: OpenSandbox<Type>,
    solution: JudgedEntrant,
  ): SolutionAnswer {
    try {
      const reply = move();
      const { value, args } = exactly(reply);
      const isChanged = reply.argsBefore !== undefined && !sameArguments(reply.argsBefore, args);
      const changed = isChanged ? (args as unknown[]) : undefined;
      const compared = [value, changed?.filter((each) => !(each instanceof Opaque))];
      dropBlindGetters(compared);
      const parts = [...objectsWithin(compared)];
      const blind = parts.find((part) => part instanceof Opaque);
      if (blind) {
        const call = formatCalls(subject, sandbox.transcript!).at(-1);
        throw new Error(`The solution's answer to ${call} cannot be used. ${cannotSeeInto(blind)}`);
      }
      return {
        value,
        args: changed,
        getters: gettersAmong(parts),
        printed: prints ? sandbox.printed : "",
      };
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      const { event } = error;
      if (event.kind === "threw" && !isCrash(event.thrown, solution))
        return { threw: event.thrown.name, printed: "" };
      error.failure.calls = formatCalls(subject, sandbox.transcript!);
      throw error;
    }
  }
}

/** An object with fields can be compared without a getter that gives, say, a function. */
function dropBlindGetters(answer: unknown): void {
  const parts = objectsWithin(answer);
  if (![...parts].some((part) => part instanceof Opaque)) return;
  for (const part of parts) {
    const readings = Object(Reflect.get(part, ASKED)) as Record<string, unknown>;
    for (const [name, result] of Object.entries(readings))
      if ([...objectsWithin(result)].some((each) => each instanceof Opaque)) delete readings[name];
  }
}

/** A student's object may have a field where ours has a getter, or a getter where ours has a field. */
function gettersAmong(parts: object[]): string[] | undefined {
  const isViewed = (part: object): boolean =>
    part instanceof Yielded || (part instanceof Readings && Object.keys(part).length > 0);
  if (!parts.some(isViewed)) return undefined;
  const names = parts.flatMap((part) => {
    if (part instanceof Yielded) return [ITERATION];
    return kindOf(part) === "object" ? Object.keys(part) : [];
  });
  return [...new Set(names)];
}

/** A function cannot come back out of the sandbox, and cannot have been changed either. */
function sameArguments(before: unknown, after: unknown): boolean {
  return (before as unknown[]).every(
    (argument, index) =>
      typeof argument === "function" || equal(argument, (after as unknown[])[index]),
  );
}
