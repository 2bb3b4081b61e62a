import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/sandbox/values/random.js";
import { fitStrengths } from "../../src/tournament/ratings/fit.js";
import { networkOf } from "../../src/tournament/ratings/network.js";
import { centredVariances, solve } from "../../src/tournament/ratings/precision.js";
import { rate } from "../../src/tournament/ratings/rate.js";
import { chooseSchedule } from "../../src/tournament/schedule/choose.js";
import { coverage, playOut, trueRatings } from "./simulation.js";

const wins = (winner, loser, count) => Array(count).fill({ seats: [winner, loser], winner: 0 });
const forfeits = (author, opponent, count) =>
  Array(count).fill({ seats: [author, opponent], winner: 1, forfeit: { seat: 0 } });

describe("ratings", () => {
  it("put ten wins to one at 400 points, with the textbook interval", () => {
    const [first, second] = rate(2, [...wins(0, 1, 10_000), ...wins(1, 0, 1000)]);
    expect([first.rating, second.rating]).toEqual([1700, 1300]);
    // Half of 1.96 × 173.7 × √(1/10,000 + 1/1,000) is 5.6.
    expect([first.low, first.high]).toEqual([1694, 1706]);
  });

  it("count a draw as half a win", () => {
    const draws = Array(20).fill({ seats: [0, 1], winner: null });
    expect(rate(2, [...wins(0, 1, 5), ...draws])).toEqual(
      rate(2, [...wins(0, 1, 15), ...wins(1, 0, 10)]),
    );
  });

  it.each([1, 40, 1000])("stay finite and in order when each rung wins all %i games", (count) => {
    const rungs = [0, 1, 2, 3, 4];
    const games = rungs.flatMap((a) => rungs.slice(a + 1).flatMap((b) => wins(a, b, count)));
    const ratings = rate(5, games);
    for (const rung of rungs.slice(1)) {
      expect(ratings[rung].rating).toBeLessThan(ratings[rung - 1].rating);
    }
    expect(ratings[0].high).toBeLessThan(8000);
  });

  it("part an unbeaten entrant from its victim, the more so the longer the run", () => {
    const lows = [10, 40, 100, 1000].map((count) => rate(2, wins(0, 1, count))[0].low);
    expect(lows).toEqual(lows.toSorted((a, b) => a - b));
    expect(lows[0]).toBeGreaterThan(1500);
  });

  it("are sound for any games, and ignore their order", () => {
    const game = fc
      .tuple(
        fc.nat(6),
        fc.nat(5),
        fc.constantFrom(0, 0, 0, 1, null),
        fc.nat(5),
        fc.constantFrom(1, 1, 30),
      )
      .map(([first, gap, winner, fault, count]) => {
        const forfeit = fault === 0 && winner !== null ? { seat: 1 - winner } : undefined;
        return Array(count).fill({ seats: [first, (first + 1 + gap) % 7], winner, forfeit });
      });
    const property = fc.property(fc.array(game, { maxLength: 40, size: "max" }), (batches) => {
      const ratings = rate(7, batches.flat());
      expect(rate(7, batches.flat().reverse())).toEqual(ratings);
      for (const { low, rating, high } of ratings) {
        expect(-8000 < low && low < rating && rating < high && high < 11_000).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("estimate a large class's variances to within a few percent of the exact ones", () => {
    const random = seededRandom(2);
    const games = playOut(chooseSchedule(250, 20, 2), trueRatings(250, 300, random), random);
    const { precision, strengths } = fitStrengths(networkOf(250, games), 1.7, 1e-3);
    centredVariances(precision, strengths).forEach((variance, entrant) => {
      const target = strengths.map((_, other) => Number(other === entrant) - 1 / 250);
      expect(Math.sqrt(variance / solve(precision, target)[entrant])).toBeCloseTo(1, 0.7);
    });
  });
});

describe("a forfeit", () => {
  const games = [...wins(0, 1, 7), ...wins(1, 0, 3), ...wins(1, 2, 9), ...wins(2, 1, 1)];

  it("lowers its author and moves nobody else", () => {
    const before = rate(3, games);
    const after = rate(3, [...games, ...forfeits(0, 2, 5)]);
    expect(after[0].rating).toBeLessThan(before[0].rating - 100);
    expect(after.slice(1)).toEqual(before.slice(1));
  });

  it("puts those that never finish a game last, even if they mostly met each other", () => {
    const ratings = rate(5, [...games, ...forfeits(3, 4, 9), ...forfeits(4, 0, 1)]);
    expect(Math.max(ratings[3].rating, ratings[4].rating)).toBeLessThan(ratings[2].rating);
    expect(ratings.slice(0, 3)).toEqual(rate(3, games));
  });
});

describe("95% intervals, under the real schedule", () => {
  const thorough = process.env.GRADEBOX_THOROUGH === "1";
  const fields = [
    { size: 8, games: 40 },
    ...(thorough ? [{ size: 25, games: 40 }] : []),
    { size: 300, games: 20 },
  ];
  const classes = [
    { spread: 60 },
    { spread: 200 },
    { spread: 600 },
    { spread: 250, shape: "two camps", drawRate: 0.1 },
    ...(thorough ? ["even", "skewed"].map((shape) => ({ spread: 250, shape })) : []),
  ];
  it.each(fields.flatMap((field) => classes.map((kind) => ({ ...field, ...kind }))))(
    "cover 93% to 99% of the truth: %j",
    (setting) => {
      const share = coverage(setting, thorough ? 20_000 : 2000, 1);
      expect(share).toBeGreaterThanOrEqual(0.93);
      expect(share).toBeLessThan(0.99);
    },
  );
});
