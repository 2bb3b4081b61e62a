import { Command } from "commander";
import { wholeNumber } from "../options.js";

export function replayCommand(): Command {
  return new Command("replay")
    .description("write one game of a tournament as a page")
    .argument("<seed>", "the game's seed, from tournament.html", wholeNumber(0, 2 ** 31))
    .argument("[dir]", "the tournament's --out folder (default: here, or in gradebox-out)")
    .option("--html <file>", "the page to write (default: replay-<seed>.html in that folder)")
    .action(async (seed, dir, flags) => {
      await (await import("../actions/replay.js")).replayAction(seed, dir, flags);
    });
}
