#!/usr/bin/env node
import { runProgram } from "./run-program.js";
import { studentCommands } from "./student-commands.js";

await runProgram(studentCommands());
