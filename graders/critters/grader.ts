import { assignment } from "gradebox";
import { bearChecks } from "./checks/bear.js";
import { lionChecks } from "./checks/lion.js";
import { LADDER, strengthChecks } from "./checks/strength.js";
import { tigerChecks } from "./checks/tiger.js";
import { wolfChecks } from "./checks/wolf.js";
import { play } from "./play/play.js";
import { shoot } from "./play/shoot.js";
import { playHeadless, simulate } from "./play/simulate.js";
import { game } from "./world/game.js";

export default assignment({
  title: "Critters",
  provided: ["critter", "Stone"],
  checks: {
    bear: bearChecks,
    lion: lionChecks,
    tiger: tigerChecks,
    wolf: wolfChecks,
    strength: strengthChecks,
  },
  rubric: {
    style: { title: "Style", points: 10 },
    creativity: { title: "Wolf creativity", points: 5 },
  },
  game,
  players: LADDER,
  tasks: { shoot, playHeadless },
  commands: { play, simulate },
});
