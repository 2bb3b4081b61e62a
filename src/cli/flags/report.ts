import { join } from "node:path";
import { Command } from "commander";
import { UserError } from "../../base/errors.js";
import type { StoredClass } from "../../gradebook/folder/stored-class.js";
import type { ReportOptions } from "../commands/report.js";
import { jsonOption } from "../options.js";
import { printBlocks, printJson } from "../output.js";

const FOR_UPLOAD: StoredClass["layout"][] = ["canvas", "moodle", "brightspace"];

const MOODLE_ORDER =
  'Upload the worksheet before feedback.zip, and check how many grades Moodle says that it updated.\nIf it skips rows, tick "Allow updating records that have been modified more recently".';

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
    .option("--accept-loss", "give final marks although files of marking/ are lost for good")
    .addOption(jsonOption())
    .action(reportAndPrint);
}

async function reportAndPrint(
  folder: string,
  flags: ReportOptions & { json?: boolean },
): Promise<void> {
  if (flags.gradebook === undefined && (flags.column !== undefined || flags.allowUnmarked)) {
    throw new UserError("--column and --allow-unmarked need a --gradebook to fill in.");
  }
  const { report } = await import("../commands/report.js");
  const { attentionText, changesText, listText } = await import("../print/class.js");
  const { book, page, results, changes, notInZip, filled } = await report(folder, flags);
  const naming = FOR_UPLOAD.includes(book.stored.layout) ? "for uploading" : "as the download is";
  const unsent = "Not in feedback.zip, so send these from the feedback folder";
  const written = [
    `${join(folder, "feedback")}: a page and a text for each student, hidden checks ${flags.reveal ? "revealed" : "redacted"}`,
    `${join(folder, "feedback.zip")}: the feedback, named ${naming}`,
    ...(filled ? [`${filled.path}: ${filled.summary}`] : []),
    join(folder, "grades.csv"),
    page,
  ];
  const blocks = [
    ...(changes.length > 0 ? [changesText(changes)] : []),
    ...attentionText(book),
    ...(filled?.notes.map(({ title, lines }) => listText(title, lines)) ?? []),
    ...(notInZip.length > 0 ? [listText(unsent, [notInZip.join("; ")])] : []),
    listText("Written", written),
    ...(filled && book.stored.layout === "moodle" ? [MOODLE_ORDER] : []),
  ];
  if (flags.json) printJson(results);
  printBlocks(blocks, flags);
}
