import { WRONG_ANSWER } from "../../base/failure.js";
import { deriveSeed } from "../../base/seeds.js";
import { plural } from "../../base/text/plural.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import type { JudgedEntrant } from "../../sandbox/host/roles.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import { MeanTest, ShareEstimate } from "./statistics.js";

export interface GamesContext {
  student: Entrant;
  /** One of the assignment's own players. */
  player(name: string): Entrant;
  /** The same for every student. */
  seed: number;
}

export interface StrengthOptions extends CheckOptions {
  /** Plays game after game, yielding a score for each. Tiers that share it share its games. */
  games(context: GamesContext): Iterable<number>;
  /** The lowest and highest score that a game can have. */
  range: [number, number];
  /** The mean score that earns the points. Give this or `atMost`. */
  atLeast?: number;
  atMost?: number;
  /** The mean score that earns nothing. A mean between this and the target earns in proportion. */
  zeroAt?: number;
  /** With `zeroAt`, games go on until the points have this standard error. 4% of them, unless given. */
  standardError?: number;
  /** Where the games end, though the result is in doubt. The player has the benefit of that doubt. */
  maxGames: number;
  /** Puts a mean score into words, such as "52.1 shots a game". */
  describe(mean: number): string;
}

const USUAL_ERROR_SHARE = 0.04;

/** The games of one student, which are played when a tier first asks for them. */
class Series {
  readonly #results: (number | StudentFault)[] = [];
  #source: Iterator<number> | undefined;
  /** For each entrant that the generator has been given, the sandboxes of the game in hand. */
  readonly #tracked = new Map<JudgedEntrant, readonly OpenSandbox<unknown>[]>();
  readonly #opened: OpenSandbox<unknown>[] = [];

  constructor(
    private readonly games: StrengthOptions["games"],
    private readonly context: Pick<CheckContext, "student" | "player" | "partSeed">,
  ) {}

  /** A game's score, or the fault that ended it. A fault ends the generator, so a new one goes on. */
  resultOf(game: number): number | StudentFault {
    if (game < this.#results.length) return this.#results[game]!;
    for (const entrant of this.#tracked.keys())
      this.#tracked.set(entrant, entrant.trackSandboxes());
    try {
      this.#source ??= this.#startAt(game);
      return (this.#results[game] = this.#source.next().value as number);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      this.#source = undefined;
      return (this.#results[game] = error);
    } finally {
      for (const sandboxes of this.#tracked.values()) this.#opened.push(...sandboxes);
      // What an ended generator left open would fill its isolate, fault by fault.
      if (!this.#source) for (const sandbox of this.#opened.splice(0)) sandbox.close();
    }
  }

  #startAt(game: number): Iterator<number> {
    const { student, player, partSeed } = this.context;
    return this.games({
      student: this.#track(student),
      player: (name) => this.#track(player(name)),
      seed: game === 0 ? partSeed : deriveSeed(partSeed, "from game", game),
    })[Symbol.iterator]();
  }

  #track(entrant: JudgedEntrant): Entrant {
    if (!this.#tracked.has(entrant)) this.#tracked.set(entrant, entrant.trackSandboxes());
    return entrant;
  }
}

interface Tier extends StrengthOptions {
  target: number;
  worst: number;
  best: number;
  /** The target in words. */
  expected: string;
}

function tierOf(options: StrengthOptions): Tier {
  const { range, atLeast, atMost, zeroAt, standardError, describe } = options;
  const [lowest, highest] = range;
  const target = atLeast ?? atMost ?? NaN;
  if (
    (atLeast === undefined) === (atMost === undefined) ||
    !(target > lowest && target < highest)
  ) {
    throw new Error(`Give either "atLeast" or "atMost", strictly inside "range".`);
  }
  const [worst, best] = atLeast === undefined ? [highest, lowest] : [lowest, highest];
  const way = zeroAt === undefined ? 0 : (zeroAt - worst) / (target - worst);
  if (!(way >= 0 && way < 1))
    throw new Error(`"zeroAt" must be within "range", and a worse score than the target.`);
  if (standardError !== undefined && (zeroAt === undefined || !(standardError > 0)))
    throw new Error(`"standardError" goes with "zeroAt", and is a number of points above 0.`);
  const expected = `${atLeast === undefined ? "at most" : "at least"} ${describe(target)}`;
  return { ...options, target, worst, best, expected };
}

function scoreIn({ range: [lowest, highest] }: Tier, result: number, game: number): number {
  if (result >= lowest && result <= highest) return result;
  throw new Error(`"games" gave ${result} for game ${game + 1}, which is outside "range".`);
}

function measured({ describe }: Tier, total: number, played: number): string {
  return `${describe(total / played)}, over ${plural(played, "game")}`;
}

const TOO_CLOSE = "too close to call, so you get the points";

function judgeWhole(tier: Tier, series: Series): Verdict {
  const { target, worst, best, expected, maxGames } = tier;
  const rescale = (score: number): number => (score - worst) / (best - worst);
  const test = new MeanTest(rescale(target));
  let total = 0;
  for (let played = 1; ; played++) {
    const result = series.resultOf(played - 1);
    if (result instanceof StudentFault) throw result;
    total += scoreIn(tier, result, played - 1);
    const evidence = test.weigh(rescale(result));
    if (evidence === "unsure" && played < maxGames) continue;
    const actual = measured(tier, total, played);
    if (evidence === "right") return { note: actual };
    if (evidence === "unsure") return { note: `${actual}: ${TOO_CLOSE}` };
    const reason = "The games show that it is not this strong yet.";
    return { failure: { reason, cause: WRONG_ANSWER, expected, actual } };
  }
}

/** A rare fault costs only its own game, or else the seed would decide whether it costs the tier. */
function judgeInProportion(tier: Tier, zeroAt: number, series: Series, student: Entrant): Verdict {
  const { target, worst, best, expected, maxGames, points, describe } = tier;
  const error = tier.standardError === undefined ? USUAL_ERROR_SHARE : tier.standardError / points;
  const estimate = new ShareEstimate((best - worst) / (target - zeroAt));
  const forfeits: StudentFault[] = [];
  let [total, played] = [0, 0];
  do {
    const result = series.resultOf(played);
    const isFault = result instanceof StudentFault;
    // An overrun takes seconds each time, and code that does not load has no game to forfeit.
    if (isFault && (result.entrant !== student || result.event.kind === "overran")) throw result;
    if (isFault && result.whileLoading) throw result;
    if (isFault) forfeits.push(result);
    const score = isFault ? worst : scoreIn(tier, result, played);
    total += score;
    played++;
    estimate.add((score - zeroAt) / (target - zeroAt));
  } while (played < maxGames && !estimate.isSettled(error));

  const [fault] = forfeits;
  if (fault && forfeits.length === played) throw fault;
  const actual = measured(tier, total, played);
  const forfeited = fault
    ? ` A fault ended ${plural(forfeits.length, "game")}, each counted as ${describe(worst)}. The first: ${fault.failure.reason}`
    : "";
  if (estimate.share >= 1) {
    const isShort = (total / played - zeroAt) / (target - zeroAt) < 1;
    return { note: `${actual}${isShort ? `: ${TOO_CLOSE}` : ""}.${forfeited}` };
  }
  const earned = Math.floor(10 * points * Math.max(0, estimate.share)) / 10;
  const counted = describe(zeroAt + estimate.share * (target - zeroAt));
  const scale = `Points rise evenly from none for ${describe(zeroAt)} to all for ${describe(target)}.`;
  const allowance = earned > 0 ? ` Allowing for bad luck, your result counts as ${counted}.` : "";
  const reason = `The games earn ${earned} of ${plural(points, "point")}. ${scale}${allowance}`;
  const failure = fault
    ? { ...fault.failure, reason: `${reason} The games gave ${actual}.${forfeited}` }
    : { reason, cause: WRONG_ANSWER, expected, actual };
  return { failure, points: earned };
}

export function judgeStrength(options: StrengthOptions): (context: CheckContext) => Verdict {
  const tier = tierOf(options);
  const { games, zeroAt } = tier;
  return (context) => {
    const { student } = context;
    const series = student.remember(games, () => new Series(games, context));
    return zeroAt === undefined
      ? judgeWhole(tier, series)
      : judgeInProportion(tier, zeroAt, series, student);
  };
}
