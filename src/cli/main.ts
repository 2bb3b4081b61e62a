#!/usr/bin/env node
import { excuseCommand, historyCommand, mergeCommand, overrideCommand } from "./flags/decide.js";
import { exportCommand } from "./flags/export.js";
import { gradeCommand } from "./flags/grade.js";
import { initCommand } from "./flags/init.js";
import { markCommand } from "./flags/mark.js";
import { newCommand } from "./flags/new.js";
import { reportCommand } from "./flags/report.js";
import { rubricCommand } from "./flags/rubric.js";
import { similarityCommand } from "./flags/similarity.js";
import { linksCommand, serveCommand } from "./flags/site.js";
import { termCommand } from "./flags/term.js";
import { verifyCommand } from "./flags/verify.js";
import { workerCommand } from "./flags/worker.js";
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
  serveCommand(),
  linksCommand(),
  similarityCommand(),
  newCommand(),
  verifyCommand(),
  exportCommand(),
  workerCommand(),
]);
