import { Command } from "commander";
import { jsonOption, onlyOption } from "../options.js";

export function similarityCommand(): Command {
  return new Command("similarity")
    .description("find pairs of submissions worth a look, and write similarity.html")
    .argument("<assignment>", "an assignment's id or path")
    .argument(
      "<source>",
      "a course system's download, or a folder with one folder or zip a student",
    )
    .option("--out <dir>", "where the page is written (default: gradebox-out/<assignment>)")
    .option("--roster <file>", "a roster or exported gradebook, for names")
    .addOption(onlyOption())
    .addOption(jsonOption())
    .action(async (assignment, source, flags) => {
      await (await import("../actions/similarity.js")).similarityAction(assignment, source, flags);
    });
}
