import { Command } from "commander";
import { UserError } from "../../base/errors.js";
import { commandLine } from "../../base/text/command-line.js";
import { plural } from "../../base/text/plural.js";
import { asOption } from "../options.js";
import { printBlocks } from "../output.js";

interface Flags {
  markers?: string;
  replace?: boolean;
  as?: string;
}

export function rubricCommand(): Command {
  return new Command("rubric")
    .description("write the sheet for marks that people give, or merge filled-in sheets")
    .argument("<out-dir>", "the folder that grade wrote to")
    .argument("[files...]", "filled-in sheets to merge; with none, a sheet is written")
    .option("--markers <names>", "share the class between these markers, separated by commas")
    .option("--replace", "let these files replace earlier marks, which settles a conflict")
    .addOption(asOption())
    .action(markAndPrint);
}

async function markAndPrint(folder: string, files: string[], flags: Flags): Promise<void> {
  if (files.length > 0 && flags.markers !== undefined) {
    throw new UserError("--markers writes new sheets, so it takes no files to merge.");
  }
  if (files.length === 0 && flags.replace) throw new UserError("--replace needs files to merge.");
  printBlocks(await (files.length > 0 ? merge(folder, files, flags) : write(folder, flags)));
}

async function write(folder: string, { markers }: Flags): Promise<string[]> {
  const { writeRubricSheets } = await import("../commands/rubric.js");
  const { listText } = await import("../print/class.js");
  const names = markers?.split(",").map((name) => name.trim());
  const sheets = await writeRubricSheets(folder, names);
  const lines = sheets.map(({ path, students }) => `${path} (${plural(students, "student")})`);
  const command = commandLine(["gradebox", "rubric", folder, ...sheets.map(({ path }) => path)]);
  return [listText("Written", lines), listText("Fill in the marks, then merge them", [command])];
}

async function merge(folder: string, files: string[], flags: Flags): Promise<string[]> {
  const { mergeRubricSheets } = await import("../commands/rubric.js");
  const { attentionText, listText } = await import("../print/class.js");
  const { book, sheets } = await mergeRubricSheets(folder, files, flags);
  const lines = sheets.flatMap(({ path, marks, students, notes }) => [
    `${path}: ${plural(marks, "mark")} for ${plural(students, "student")}`,
    ...notes,
  ]);
  return [listText("Merged", lines), ...attentionText(book, ["rubric", "feedback"])];
}
