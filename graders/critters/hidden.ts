import { bear } from "./checks/bear.js";
import { lion } from "./checks/lion.js";
import { spreadOut, wolf } from "./checks/practice-games.js";
import { IN_PROPORTION } from "./checks/real-games.js";
import { tiger } from "./checks/tiger.js";
import { playOn, wolfChecks } from "./checks/wolf.js";

export default {
  "bear.crowd": bear.allAtOnce(),
  "lion.crowd": lion.allAtOnce(),
  "tiger.crowd": tiger.allAtOnce(),
  "wolf.lastSurvivors": wolf.referee("gives legal answers as its pack dies out", {
    points: 1.5,
    ...IN_PROPORTION,
    after: [wolfChecks.wholeGame],
    run: (student, seed) =>
      playOn(student, { ...spreadOut(seed, 60, 50), danger: 0.1, rounds: 1000 }),
  }),
};
