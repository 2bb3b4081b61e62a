import type { Facts, Game } from "gradebox";
import { factsOf } from "./facts.js";
import { Recorder } from "./recorder.js";
import { classOf, standardSetup } from "./setup.js";
import { winnerOf } from "./winner.js";
import { playGame, World } from "./world.js";

/** Two packs of wolves among the stock animals. */
export const game: Game = {
  player: classOf("Wolf"),
  recordsQuickly: true,
  play(seats, { seed, record, recordSoFar }) {
    const world = new World(standardSetup(seed, seats));
    const recorder = record ? new Recorder(world) : undefined;
    recordSoFar?.(() => recorder!.replay());
    const { alive, moves } = playGame(world, () => recorder?.takeFrame());
    const [first, second] = alive.slice(-2) as [number, number];
    const winner = winnerOf(world);
    const facts: [Facts, Facts] = [
      factsOf(world, alive.length - 2),
      factsOf(world, alive.length - 1),
    ];
    return { winner, moves, scores: [first, second], facts, replay: recorder?.replay() };
  },
};
