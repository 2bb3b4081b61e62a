import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/sandbox/values/random.js";
import { rate } from "../../src/tournament/ratings/rate.js";
import { chooseSchedule } from "../../src/tournament/schedule/choose.js";
import { roundRobin } from "../../src/tournament/schedule/round-robin.js";
import { playOut, trueRatings } from "./simulation.js";

function play(size, gamesEach, seed = 1) {
  const random = seededRandom(seed);
  return playOut(chooseSchedule(size, gamesEach, seed), trueRatings(size, 200, random), random);
}

function seatCounts(size, games) {
  const counts = Array.from({ length: size }, () => [0, 0]);
  for (const { seats } of games) seats.forEach((entrant, seat) => counts[entrant][seat]++);
  return counts;
}

const pairOf = ({ seats }) => String(seats.toSorted());

describe("a schedule", () => {
  it("gives everyone the games asked for, in both seats, and never against itself", () => {
    const sizes = [fc.integer({ min: 2, max: 45 }), fc.integer({ min: 1, max: 30 }), fc.nat()];
    const property = fc.property(...sizes, (size, gamesEach, seed) => {
      const games = play(size, gamesEach, seed);
      expect(games).toHaveLength(Math.ceil((size * gamesEach) / 2));
      expect(games.filter(({ seats }) => seats[0] === seats[1])).toEqual([]);
      for (const [first, second] of seatCounts(size, games)) {
        expect(first + second - gamesEach).toBeOneOf([0, 1]);
        expect(Math.abs(first - second)).toBeLessThanOrEqual(gamesEach < size - 1 ? 4 : 2);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it.each([2, 3, 6, 7, 12])("has each pair of %i meet once, and then in swapped seats", (size) => {
    const pairs = (size * (size - 1)) / 2;
    expect(new Set(play(size, size - 1).map(pairOf)).size).toBe(pairs);
    expect(new Set(play(size, 2 * (size - 1)).map(({ seats }) => String(seats))).size).toBe(
      2 * pairs,
    );
  });

  it("opens a round robin with short rounds, and has few of them", () => {
    const schedule = roundRobin(21, 64);
    const played = [];
    const gamesEach = Array.from({ length: 7 }, () => {
      const round = schedule(played);
      played.push(...round.map((seats) => ({ seats, winner: 0 })));
      return (2 * round.length) / 21;
    });
    expect(gamesEach).toEqual([2, 2, 4, 8, 16, 32, 0]);
  });

  it("seldom repeats a pairing in a large class", () => {
    const games = play(200, 20);
    expect(new Set(games.map(pairOf)).size / games.length).toBeGreaterThan(0.98);
  });

  it("rates a large class more truly than the same games spread evenly", () => {
    const error = (makeSchedule) => {
      const random = seededRandom(5);
      const truth = trueRatings(400, 400, random);
      const ratings = rate(400, playOut(makeSchedule(400, 20, 5), truth, random));
      return Math.hypot(...ratings.map(({ rating }, entrant) => rating - truth[entrant]));
    };
    expect(error(chooseSchedule) / error(roundRobin)).toBeLessThan(0.9);
  });
});
