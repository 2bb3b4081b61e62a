import type { Command } from "commander";
import { checkCommand } from "./flags/check.js";
import { listCommand } from "./flags/list.js";
import { playCommand, simulateCommand } from "./flags/play.js";
import { replayCommand } from "./flags/replay.js";
import { runCommand } from "./flags/run.js";
import { submitCommand } from "./flags/submit.js";
import { tournamentCommand } from "./flags/tournament.js";

/** The commands that a student's kit has too. */
export function studentCommands(): Command[] {
  return [
    listCommand(),
    checkCommand(),
    submitCommand(),
    runCommand(),
    playCommand(),
    simulateCommand(),
    tournamentCommand(),
    replayCommand(),
  ];
}
