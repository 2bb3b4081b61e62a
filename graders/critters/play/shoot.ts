import type { Replay, Task } from "gradebox";
import type { Film } from "../world/film.js";
import { Recorder } from "../world/recorder.js";
import { playGame, World } from "../world/world.js";
import { setupOf, type Plan } from "./cast.js";
import { describeFault } from "./faults.js";

/** Characters kept of all that one species prints in a game. */
const MAX_PRINTED = 2_000_000;

/** What a class printed in one round, or a note of ours about it. */
export interface Remark {
  round: number;
  label: string;
  text: string;
  isNote?: boolean;
}

export interface Show {
  replay: Replay<Film>;
  remarks: Remark[];
  /** By species, the round in which its class broke, or null. */
  brokeIn: (number | null)[];
}

/** Plays and records a whole game, in which a class that breaks only takes itself out. */
export const shoot: Task<Plan, Show> = (entrants, plan) => {
  const world = new World(setupOf(plan, entrants), { forgiving: true });
  const recorder = new Recorder(world);
  const remarks: Remark[] = [];
  const brokeIn: Show["brokeIn"] = plan.roles.map(() => null);
  const printed = plan.roles.map(() => 0);
  playGame(world, ({ round, herds }) => {
    recorder.takeFrame();
    herds.forEach((herd, index) => {
      if (!herd || brokeIn[index] !== null) return;
      const { label } = plan.roles[index]!;
      const note = (text: string): unknown => remarks.push({ round, label, text, isNote: true });
      const text = printed[index]! < MAX_PRINTED ? herd.takePrinted() : "";
      if (text !== "") {
        remarks.push({ round, label, text: text.replace(/\n$/, "") });
        printed[index]! += text.length;
        if (printed[index]! >= MAX_PRINTED) note(`${label} has printed too much to show any more.`);
      }
      if (!herd.fault) return;
      brokeIn[index] = round;
      const when = round === 0 ? "" : ` from round ${round}`;
      note(`${label} is left out${when}. ${describeFault(herd.fault)}`);
    });
  });
  return { replay: recorder.replay(), remarks, brokeIn };
};
