import { Command } from "commander";
import { jobsOption, jsonOption, onlyOption, queueOption, seedOption } from "../options.js";

export function gradeCommand(): Command {
  return new Command("grade")
    .description("grade a class, and write report.html and grades.csv")
    .argument("<assignment>", "an assignment's id or path")
    .argument(
      "<source>",
      "a course system's download, or a folder with one folder or zip a student",
    )
    .option("--out <dir>", "where results are kept (default: gradebox-out/<assignment>)")
    .option("--roster <file>", "a roster or exported gradebook, for names and who is missing")
    .option("--no-roster", "forget the roster of an earlier run")
    .option("--course <file>", "the course's rules: due date, late penalty, weights, bonus")
    .option("--no-course", "forget the course file of an earlier run")
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(onlyOption())
    .addOption(seedOption("the seed (default: a secret one, kept in --out)"))
    .addOption(jobsOption())
    .addOption(queueOption())
    .addOption(jsonOption())
    .action(async (assignment, source, flags) => {
      await (await import("../actions/grade.js")).gradeAction(assignment, source, flags);
    });
}
