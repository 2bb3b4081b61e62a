import { attentionText, changesText, classTableText } from "../../report/class-terminal.js";
import { formatJunit } from "../../report/junit.js";
import { reportPath } from "../../run/folder.js";
import { gradeClass } from "../../run/grade-class.js";
import type { GradeOptions } from "../../run/grade.js";
import { sandboxNotice } from "../../sandbox/notice.js";
import { requireOutputFile, writeOutput } from "../../storage/output.js";
import { plural } from "../../text/plural.js";
import { printBlocks, printJson, progressReporter, warn } from "../output.js";

type Flags = Omit<GradeOptions, "assignment" | "source"> & { json?: boolean; junit?: string };

export async function gradeAction(assignment: string, source: string, flags: Flags): Promise<void> {
  if (flags.junit) requireOutputFile(flags.junit, "junit");
  const notice = sandboxNotice();
  if (notice) warn(notice);
  const onProgress = progressReporter("Graded");
  const { book, results, changes, reused } = await gradeClass({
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
    `Graded ${plural(results.students.length, "student")}${kept}. The class report is:\n${reportPath(book.folder)}`,
  ];
  if (flags.json) printJson(results);
  printBlocks(flags.json ? blocks : [classTableText(book), ...blocks], flags);
  if (results.students.some(({ status }) => status === "grader-error")) process.exitCode = 2;
}
