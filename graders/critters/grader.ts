import { assignment, type Check } from "gradebox";
import { bearChecks } from "./checks/bear.js";
import { lionChecks } from "./checks/lion.js";
import { tigerChecks } from "./checks/tiger.js";
import { wolfChecks } from "./checks/wolf.js";
import { game } from "./world/game.js";

function prefixed(prefix: string, checks: Record<string, Check>): Record<string, Check> {
  return Object.fromEntries(
    Object.entries(checks).map(([id, check]) => [`${prefix}.${id}`, check]),
  );
}

export default assignment({
  title: "Critters",
  provided: ["critter", "Stone"],
  checks: {
    ...prefixed("bear", bearChecks),
    ...prefixed("lion", lionChecks),
    ...prefixed("tiger", tigerChecks),
    ...prefixed("wolf", wolfChecks),
  },
  rubric: {
    style: { title: "Style", points: 10 },
    creativity: { title: "Wolf creativity", points: 5 },
  },
  game,
  players: ["pup", "rover", "sentry", "trickster"],
});
