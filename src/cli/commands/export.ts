import { Command, Option } from "commander";
import type { ExportFlags } from "../actions/export.js";
import { seedOption } from "../options.js";

export function exportCommand(): Command {
  return new Command("export")
    .description("write a student kit, a Gradescope autograder and a PrairieLearn question")
    .argument("<assignment>", "an assignment's id or folder")
    .addOption(
      new Option("--format <name>", "write only this one").choices([
        "kit",
        "gradescope",
        "prairielearn",
      ]),
    )
    .option("--out <dir>", "where to write (default: gradebox-out/<assignment>-export)")
    .option("--image <name>", "the name of PrairieLearn's Docker image", "gradebox-grader")
    .addOption(seedOption("the hosted graders' seed (default: a secret one, kept in --out)"))
    .action(async (assignment: string, flags: ExportFlags) => {
      await (await import("../actions/export.js")).exportAssignment(assignment, flags);
    });
}
