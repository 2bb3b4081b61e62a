import { Command } from "commander";
import { wholeNumber } from "../options.js";
import { printBlocks, warn } from "../output.js";

export function replayCommand(): Command {
  return new Command("replay")
    .description("write one game of a tournament as a page")
    .argument(
      "<game>",
      "the game's number in tournament.html, or its seed",
      wholeNumber(0, 2 ** 31),
    )
    .argument("[dir]", "the tournament's --out folder (default: here, or in gradebox-out)")
    .option("--html <file>", "the page to write (default: replay-<game>.html in that folder)")
    .action(async (game: number, dir: string | undefined, flags: { html?: string }) => {
      const { replay } = await import("../commands/replay.js");
      const { assignment, outcome, ranked, page } = await replay(game, dir, flags.html);
      if (ranked !== undefined) {
        const cause = "The assignment has changed since, or an entry is close to its limits.";
        warn(`This is not the game that was ranked. ${cause}\nThen: ${ranked}`);
      }
      const where = page
        ? `The page is ${page}`
        : `${assignment} makes no recording, so no page was written.`;
      printBlocks([`${outcome}\n${where}`]);
    });
}
