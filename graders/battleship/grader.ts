import { assignment, type Check } from "gradebox";
import { placementChecks } from "./checks/placement.js";
import { shootingChecks } from "./checks/shooting.js";
import { strengthChecks } from "./checks/strength.js";
import { play } from "./play/play.js";
import { planDuel, recordBattle } from "./play/tasks.js";
import { game } from "./referee/game.js";
import { playSeries } from "./simulate/series.js";
import { simulate } from "./simulate/simulate.js";

const parts = { placement: placementChecks, shooting: shootingChecks, strength: strengthChecks };
const checks = Object.entries(parts).flatMap(([part, own]) =>
  Object.entries<Check>(own).map(([id, check]) => [`${part}.${id}`, check]),
);

export default assignment({
  title: "Battleship",
  provided: ["battleship"],
  checks: Object.fromEntries(checks),
  players: ["random", "hunt", "parity", "lines", "density"],
  game,
  tasks: { playSeries, planDuel, recordBattle },
  commands: { play, simulate },
});
