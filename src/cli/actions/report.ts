import { join } from "node:path";
import { UserError } from "../../errors.js";
import type { StoredClass } from "../../gradebook/types.js";
import { attentionText, changesText, listText } from "../../report/class-terminal.js";
import { reportPath } from "../../run/folder.js";
import { report, type ReportOptions } from "../../run/report.js";
import { printBlocks, printJson } from "../output.js";

const FOR_UPLOAD: StoredClass["layout"][] = ["canvas", "moodle", "brightspace"];

export async function reportAction(
  folder: string,
  flags: ReportOptions & { json?: boolean },
): Promise<void> {
  if (flags.gradebook === undefined && (flags.column !== undefined || flags.allowUnmarked)) {
    throw new UserError("--column and --allow-unmarked need a --gradebook to fill in.");
  }
  const { book, results, changes, notInZip, filled } = await report(folder, flags);
  const naming = FOR_UPLOAD.includes(book.stored.layout) ? "for uploading" : "as the download is";
  const unsent = "Not in feedback.zip, so send these from the feedback folder";
  const written = [
    `${join(folder, "feedback")}: a page and a text for each student, hidden checks ${flags.reveal ? "revealed" : "redacted"}`,
    `${join(folder, "feedback.zip")}: the feedback, named ${naming}`,
    ...(filled ? [`${filled.path}: ${filled.summary}`] : []),
    join(folder, "grades.csv"),
    reportPath(folder),
  ];
  const blocks = [
    ...(changes.length > 0 ? [changesText(changes)] : []),
    ...attentionText(book),
    ...(filled?.notes.map(({ title, lines }) => listText(title, lines)) ?? []),
    ...(notInZip.length > 0 ? [listText(unsent, [notInZip.join(", ")])] : []),
    listText("Written", written),
  ];
  if (flags.json) printJson(results);
  printBlocks(blocks, flags);
}
