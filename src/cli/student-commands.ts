import type { Command } from "commander";
import { checkCommand } from "./commands/check.js";
import { listCommand } from "./commands/list.js";
import { playCommand, simulateCommand } from "./commands/play.js";
import { replayCommand } from "./commands/replay.js";
import { runCommand } from "./commands/run.js";
import { tournamentCommand } from "./commands/tournament.js";

/** The commands that a student's kit has too. */
export function studentCommands(): Command[] {
  return [
    listCommand(),
    checkCommand(),
    runCommand(),
    playCommand(),
    simulateCommand(),
    tournamentCommand(),
    replayCommand(),
  ];
}
