import { Command, Option } from "commander";
import { withHeadStart } from "../../work/worker-process.js";
import type { CheckFlags } from "../actions/check.js";
import { jsonOption, onlyOption, seedOption } from "../options.js";

export function checkCommand(): Command {
  return new Command("check")
    .description("run the public checks on your own work")
    .argument(
      "[assignment]",
      "an assignment's id or folder (default: the one your files belong to)",
    )
    .argument("[dir]", "the folder with your files (default: this one)")
    .addOption(new Option("--watch", "check again whenever a file changes").conflicts("json"))
    .option("--strength", "with --watch, play the strength games too")
    .addOption(onlyOption())
    .addOption(seedOption("repeat an earlier run's inputs"))
    .option("--html <file>", "also write the results as a web page")
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(jsonOption())
    .action(async (assignment: string | undefined, dir: string | undefined, flags: CheckFlags) => {
      await withHeadStart(async () =>
        (await import("../actions/check.js")).check(assignment, dir, flags),
      );
    });
}
