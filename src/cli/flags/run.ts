import { Command } from "commander";
import { warn } from "../output.js";

export function runCommand(): Command {
  return new Command("run")
    .description("run a file of your own with its imports, outside the sandbox")
    .argument("<file>", "a .ts or .js file")
    .argument("[args...]", "what the file finds in process.argv, flags too")
    .option("--assignment <id>", "whose provided modules to use, for one that is not built in")
    .passThroughOptions()
    .action(async (file: string, given: string[], { assignment }: { assignment?: string }) => {
      const { runFile } = await import("../commands/own-file/run-file.js");
      const args = given[0] === "--" ? given.slice(1) : given;
      process.exitCode = await runFile({ file, args, assignment, onNote: warn });
    });
}
