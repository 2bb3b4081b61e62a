import { bear } from "./checks/bear.js";
import { lion } from "./checks/lion.js";
import { tiger } from "./checks/tiger.js";
import { gameSeeds, playPractice, spreadOut, wolf, wolfChecks } from "./checks/wolf.js";

export default {
  "bear.crowd": bear.allAtOnce(2),
  "lion.crowd": lion.allAtOnce(1),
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
