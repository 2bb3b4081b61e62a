import { Command } from "commander";
import { sandboxNotice } from "../../sandbox/host/notice.js";
import { DEFAULT_GAMES, MOST_GAMES } from "../../tournament/limits.js";
import type { TournamentOptions } from "../api-types.js";
import { jobsOption, jsonOption, queueOption, seedOption, wholeNumber } from "../options.js";
import { printBlocks, printJson, progressReporter, warn } from "../output.js";

type Flags = Omit<TournamentOptions, "assignment" | "source"> & { json?: boolean };

export function tournamentCommand(): Command {
  return new Command("tournament")
    .description("rank a class, or your own tries, and write pages with their replays")
    .argument("<assignment>", "an assignment's id or path")
    .argument(
      "<source>",
      "a course system's download, or a folder with one folder or zip an entrant",
    )
    .option("--out <dir>", "where results are kept (default: gradebox-out/<assignment>-tournament)")
    .option("--games <count>", "games for each entrant", wholeNumber(1, MOST_GAMES), DEFAULT_GAMES)
    .option("--landmarks", "let the assignment's own players join")
    .option("--roster <file>", "a roster or exported gradebook, for names and who is missing")
    .option("--course <file>", "a course file, whose groups each enter once")
    .option("--anonymous", "show aliases in the page; standings.csv says who is who")
    .option("--all-replays", "record every game (default: a win, two losses and a forfeit each)")
    .option("--no-replays", "write no public folder, and record only the featured games")
    .addOption(seedOption("the seed (default: a secret one, kept in --out)"))
    .addOption(jobsOption())
    .addOption(queueOption())
    .addOption(jsonOption())
    .action(holdAndPrint);
}

async function holdAndPrint(assignment: string, source: string, flags: Flags): Promise<void> {
  const notice = sandboxNotice();
  if (notice) warn(notice);
  const { holdTournament } = await import("../commands/hold-tournament.js");
  const onProgress = progressReporter("Game");
  const { result, page, folder } = await holdTournament({
    ...flags,
    assignment,
    source,
    onProgress,
    onRecording: progressReporter("Replay"),
    onNote: warn,
  });
  if (flags.json) return printJson(result);
  const { standingsText } = await import("../../tournament/pages/standings-text.js");
  process.stdout.write(`${standingsText(result)}\n`);
  const publishing = folder ? `\nThe folder to publish, with everyone's replays, is ${folder}` : "";
  printBlocks([`The page is ${page}${publishing}`]);
}
