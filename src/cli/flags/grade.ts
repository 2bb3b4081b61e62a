import { Command } from "commander";
import { plural } from "../../base/text/plural.js";
import type { GradeOptions } from "../api-types.js";
import {
  commaList,
  jobsOption,
  jsonOption,
  onlyOption,
  queueOption,
  seedOption,
} from "../options.js";
import { printBlocks, printJson, progressReporter, warn } from "../output.js";

type Flags = Omit<GradeOptions, "assignment" | "source"> & { json?: boolean; junit?: string };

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
    .option("--allow-packages <names>", "install these in the project, and regrade", commaList)
    .option("--refuse-packages <names>", "let work that imports these fail", commaList)
    .option("--without-jail", "run a project's tests even with no jail, on a throwaway machine")
    .addOption(onlyOption())
    .addOption(seedOption("the seed (default: a secret one, kept in --out)"))
    .addOption(jobsOption())
    .addOption(queueOption())
    .addOption(jsonOption())
    .action(gradeAndPrint);
}

async function gradeAndPrint(assignment: string, source: string, flags: Flags): Promise<void> {
  const { gradeClass } = await import("../commands/grade-class.js");
  const { sandboxNotice } = await import("../../sandbox/host/notice.js");
  const { attentionText, changesText, classTableText } = await import("../print/class.js");
  const { formatJunit } = await import("../../gradebook/reports/junit.js");
  const { requireOutputFile, writeOutput } = await import("../../base/storage/output.js");
  if (flags.junit) requireOutputFile(flags.junit, "junit");
  const notice = sandboxNotice();
  if (notice) warn(notice);
  const onProgress = progressReporter("Graded");
  const { book, page, results, changes, reused } = await gradeClass({
    ...flags,
    assignment,
    source,
    onProgress,
    onNote: warn,
  });
  if (flags.junit) writeOutput(flags.junit, "junit", formatJunit(results));

  const kept = reused > 0 ? `, ${reused.toLocaleString("en-US")} from stored results` : "";
  const blocks = [
    ...(changes ? [changesText(changes)] : []),
    ...attentionText(book),
    `Graded ${plural(results.students.length, "student")}${kept}. The class report is:\n${page}`,
  ];
  if (flags.json) printJson(results);
  printBlocks(flags.json ? blocks : [classTableText(book), ...blocks], flags);
  if (results.students.some(({ status }) => status === "grader-error")) process.exitCode = 2;
}
