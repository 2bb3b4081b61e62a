import { Command } from "commander";
import { jsonOption } from "../options.js";

export function reportCommand(): Command {
  return new Command("report")
    .description("write feedback for each student, and fill in a gradebook, from stored results")
    .argument("<out-dir>", "the folder that grade wrote to")
    .option("--gradebook <file>", "an export from Canvas, Moodle, Blackboard or Brightspace")
    .option("--column <heading>", "the gradebook's column to fill in, when it has several")
    .option("--allow-unmarked", "fill in the marks so far where the rubric is not finished")
    .option("--reveal", "show students the details of hidden checks")
    .option("--course <file>", "the course's rules: due date, late penalty, weights, bonus")
    .option("--no-course", "forget the course file of an earlier run")
    .addOption(jsonOption())
    .action(async (folder, flags) => {
      await (await import("../actions/report.js")).reportAction(folder, flags);
    });
}
