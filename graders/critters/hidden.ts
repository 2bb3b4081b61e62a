import { bear } from "./checks/bear.js";
import { DIRECTIONS, inWords, lion, lionChecks, runs } from "./checks/lion.js";
import { tiger } from "./checks/tiger.js";
import { gameSeeds, playPractice, spreadOut, wolf, wolfChecks } from "./checks/wolf.js";

const TRIPLES = DIRECTIONS.flatMap((first) =>
  DIRECTIONS.flatMap((second) =>
    DIRECTIONS.map((third) => `${first} then ${second} then ${third}`),
  ),
);

export default {
  "bear.crowd": bear.allAtOnce(2),
  "lion.crowd": lion.allAtOnce(1),
  "lion.noPattern": runs.distribution("follows no pattern over three picks", {
    points: 0.5,
    needs: [lionChecks.fairStart, lionChecks.fairPicks, lionChecks.picksAfresh],
    cases: [[1, 3]],
    outcome: inWords,
    odds: Object.fromEntries(TRIPLES.map((triple) => [triple, 1])),
    within: 0.015,
  }),
  "tiger.crowd": tiger.allAtOnce(3),
  "wolf.lastSurvivors": wolf.scenario("gives legal answers as its pack dies out", {
    points: 2,
    needs: [wolfChecks.wholeGame],
    given: [gameSeeds],
    runs: 1,
    fresh: true,
    run: (trial, seed) => playPractice(trial, { ...spreadOut(seed, 60, 50), danger: 0.1 }, 1000),
  }),
};
