import { assignment } from "gradebox";
import { placementChecks } from "./checks/placement.js";
import { shootingChecks } from "./checks/shooting.js";
import { strengthChecks } from "./checks/strength.js";
import { play } from "./play/play.js";
import { planDuel, recordBattle } from "./play/tasks.js";
import { game } from "./referee/game.js";
import { playSeries } from "./simulate/series.js";
import { simulate } from "./simulate/simulate.js";

export default assignment({
  title: "Battleship",
  provided: ["battleship"],
  checks: { placement: placementChecks, shooting: shootingChecks, strength: strengthChecks },
  players: ["random", "hunt", "parity", "lines", "density"],
  game,
  tasks: { playSeries, planDuel, recordBattle },
  commands: { play, simulate },
});
