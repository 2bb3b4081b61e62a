#!/usr/bin/env node
import { excuseCommand, historyCommand, mergeCommand, overrideCommand } from "./commands/decide.js";
import { exportCommand } from "./commands/export.js";
import { gradeCommand } from "./commands/grade.js";
import { initCommand } from "./commands/init.js";
import { markCommand } from "./commands/mark.js";
import { newCommand } from "./commands/new.js";
import { reportCommand } from "./commands/report.js";
import { rubricCommand } from "./commands/rubric.js";
import { similarityCommand } from "./commands/similarity.js";
import { termCommand } from "./commands/term.js";
import { verifyCommand } from "./commands/verify.js";
import { workerCommand } from "./commands/worker.js";
import { runProgram } from "./run-program.js";
import { studentCommands } from "./student-commands.js";

await runProgram([
  initCommand(),
  ...studentCommands(),
  gradeCommand(),
  markCommand(),
  rubricCommand(),
  overrideCommand(),
  excuseCommand(),
  historyCommand(),
  mergeCommand(),
  reportCommand(),
  termCommand(),
  similarityCommand(),
  newCommand(),
  verifyCommand(),
  exportCommand(),
  workerCommand(),
]);
