import { seededRandom } from "../../src/sandbox/values/random.js";
import { rate } from "../../src/tournament/ratings/rate.js";
import { chooseSchedule } from "../../src/tournament/schedule/choose.js";

const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Ways that strength may be spread through a class, each with deviation 1. */
export const shapes = {
  normal,
  even: (random) => (random() - 0.5) * Math.sqrt(12),
  skewed: (random) => -Math.log(1 - random()),
  "two camps": (random) => (random() < 0.5 ? -0.95 : 0.95) + 0.31 * normal(random),
};

/** True ratings with a mean of 1500. */
export function trueRatings(size, spread, random, shape = "normal") {
  const draws = Array.from({ length: size }, () => spread * shapes[shape](random));
  const mean = draws.reduce((sum, draw) => sum + draw, 0) / size;
  return draws.map((draw) => 1500 + draw - mean);
}

/** Plays a schedule out by Elo's formula. Draws leave each side's expected score as it was. */
export function playOut(schedule, truth, random, drawRate = 0) {
  const games = [];
  for (let round = schedule(games); round.length > 0; round = schedule(games)) {
    for (const seats of round) {
      const expected = 1 / (1 + 10 ** ((truth[seats[1]] - truth[seats[0]]) / 400));
      const drawn = drawRate * 4 * expected * (1 - expected);
      const roll = random();
      games.push({ seats, winner: roll < drawn ? null : roll < expected + drawn / 2 ? 0 : 1 });
    }
  }
  return games;
}

/** The share of at least `intervals` intervals that hold the truth, under the real schedule. */
export function coverage({ size, games, spread, shape, drawRate }, intervals, seed) {
  const random = seededRandom(seed);
  const tournaments = Math.ceil(intervals / size);
  let covered = 0;
  for (let count = 0; count < tournaments; count++) {
    const truth = trueRatings(size, spread, random, shape);
    const played = playOut(chooseSchedule(size, games, seed + count), truth, random, drawRate);
    const holds = ({ low, high }, entrant) => low <= truth[entrant] && truth[entrant] <= high;
    covered += rate(size, played).filter(holds).length;
  }
  return covered / (tournaments * size);
}
