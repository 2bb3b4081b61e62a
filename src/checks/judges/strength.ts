import { WRONG_ANSWER } from "../../base/failure.js";
import { plural } from "../../base/text/plural.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import { MeanTest } from "./statistics.js";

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
  /** A player who is not shown to fall short within this many games earns the points. */
  maxGames: number;
  /** Puts a mean score into words, such as "52.1 shots a game". */
  describe(mean: number): string;
}

interface Series {
  source: Iterator<number>;
  scores: number[];
  fault?: StudentFault;
}

export function judgeStrength(options: StrengthOptions): (context: CheckContext) => Verdict {
  const { games, range, atLeast, atMost, maxGames, describe } = options;
  const [lowest, highest] = range;
  const target = atLeast ?? atMost ?? NaN;
  if (
    (atLeast === undefined) === (atMost === undefined) ||
    !(target > lowest && target < highest)
  ) {
    throw new Error(`Give either "atLeast" or "atMost", strictly inside "range".`);
  }
  /** Onto 0 to 1, with higher always better. */
  const rescale = (score: number): number =>
    (atLeast === undefined ? highest - score : score - lowest) / (highest - lowest);

  function scoreOf(series: Series, game: number): number {
    if (game < series.scores.length) return series.scores[game]!;
    if (series.fault) throw series.fault;
    try {
      const score = series.source.next().value as number;
      if (!(score >= lowest && score <= highest)) {
        throw new Error(`"games" gave ${score} for game ${game + 1}, which is outside "range".`);
      }
      series.scores.push(score);
      return score;
    } catch (error) {
      if (error instanceof StudentFault) series.fault = error;
      throw error;
    }
  }

  return ({ student, player, partSeed }) => {
    const series = student.remember(games, (): Series => ({
      source: games({ student, player, seed: partSeed })[Symbol.iterator](),
      scores: [],
    }));
    const test = new MeanTest(rescale(target));
    let total = 0;
    for (let played = 1; ; played++) {
      const score = scoreOf(series, played - 1);
      total += score;
      const evidence = test.weigh(rescale(score));
      if (evidence === "unsure" && played < maxGames) continue;
      const actual = `${describe(total / played)}, over ${plural(played, "game")}`;
      if (evidence === "right") return { note: actual };
      if (evidence === "unsure")
        return { note: `${actual}: too close to call, so you get the points` };
      const expected = `${atLeast === undefined ? "at most" : "at least"} ${describe(target)}`;
      const reason = "The games show that it is not this strong yet.";
      return { failure: { reason, cause: WRONG_ANSWER, expected, actual } };
    }
  };
}
