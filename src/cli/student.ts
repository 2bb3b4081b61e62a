#!/usr/bin/env node
// A kit's command can be run before its packages are installed, so it loads them only inside this try.
try {
  const { runProgram } = await import("./run-program.js");
  const { studentCommands } = await import("./student-commands.js");
  await runProgram(studentCommands());
} catch (error) {
  if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
  console.error('gradebox: This kit is not installed yet. Run "npm install" in its folder first.');
  process.exitCode = 2;
}

export {};
