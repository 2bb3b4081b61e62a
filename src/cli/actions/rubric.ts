import { UserError } from "../../errors.js";
import { attentionText, listText } from "../../report/class-terminal.js";
import { mergeRubricSheets, writeRubricSheets } from "../../run/rubric.js";
import { commandLine } from "../../text/command-line.js";
import { plural } from "../../text/plural.js";
import { printBlocks } from "../output.js";

interface Flags {
  markers?: string;
  replace?: boolean;
  as?: string;
}

export async function rubricAction(folder: string, files: string[], flags: Flags): Promise<void> {
  if (files.length > 0 && flags.markers !== undefined) {
    throw new UserError("--markers writes new sheets, so it takes no files to merge.");
  }
  if (files.length === 0 && flags.replace) throw new UserError("--replace needs files to merge.");
  printBlocks(await (files.length > 0 ? merge(folder, files, flags) : write(folder, flags)));
}

async function write(folder: string, { markers }: Flags): Promise<string[]> {
  const names = markers?.split(",").map((name) => name.trim());
  const sheets = await writeRubricSheets(folder, names);
  const lines = sheets.map(({ path, students }) => `${path} (${plural(students, "student")})`);
  const command = commandLine(["gradebox", "rubric", folder, ...sheets.map(({ path }) => path)]);
  return [listText("Written", lines), listText("Fill in the marks, then merge them", [command])];
}

async function merge(folder: string, files: string[], flags: Flags): Promise<string[]> {
  const { book, sheets } = await mergeRubricSheets(folder, files, flags);
  const lines = sheets.flatMap(({ path, marks, students, notes }) => [
    `${path}: ${plural(marks, "mark")} for ${plural(students, "student")}`,
    ...notes,
  ]);
  return [listText("Merged", lines), ...attentionText(book, ["rubric", "feedback"])];
}
