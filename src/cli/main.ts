#!/usr/bin/env node
import { initCommand } from "./commands/init.js";
import { similarityCommand } from "./commands/similarity.js";
import { verifyCommand } from "./commands/verify.js";
import { runProgram } from "./run-program.js";
import { studentCommands } from "./student-commands.js";

await runProgram([initCommand(), ...studentCommands(), similarityCommand(), verifyCommand()]);
