import { Command, CommanderError } from "commander";
import { UserError } from "../base/errors.js";
import { version } from "../base/installation.js";
import { WriteError } from "../base/storage/write-error.js";
import { onGraderWarning } from "../grading/assignment/warnings.js";
import { warn } from "./output.js";

/** Runs the command line. Exit codes: 0 done, 1 a check failed, 2 misuse or a fault of ours. */
export async function runProgram(commands: Command[]): Promise<void> {
  const program = new Command("gradebox")
    .description("Grades, checks and plays TypeScript assignments in a sandbox.")
    .version(version)
    // So that `run` can hand any flag on to the file.
    .enablePositionalOptions();
  for (const command of commands) program.addCommand(command);
  for (const command of [program, ...commands])
    command.showHelpAfterError("Add --help to see how the command is used.").exitOverride();

  // A reader such as `head` may close the pipe early, which is no fault.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      // The run goes on, since what it stores may be on another disk.
      process.once("exit", () => (process.exitCode = 2));
      if (stream === process.stdout)
        warn(`gradebox: ${new WriteError("the output", error).message}`);
    });
  }
  onGraderWarning((warning) => warn(`Warning: ${warning}`));
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!(error instanceof CommanderError)) warn(`gradebox: ${explain(error)}`);
    process.exitCode = 2;
  }
}

function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // The system's own errors already name the file and the cause.
  const needsNoStack = error instanceof UserError || "syscall" in error;
  return needsNoStack ? error.message : (error.stack ?? error.message);
}
