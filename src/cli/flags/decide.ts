import { Command, InvalidArgumentError } from "commander";
import { asOption, jsonOption, wholeNumber } from "../options.js";
import { printBlocks, printJson } from "../output.js";

const FOLDER = ["<out-dir>", "the folder that grade wrote to"] as const;
const STUDENT = ["<student>", "an id, a login or a full name"] as const;
const REASON = ["--reason <text>", "why; kept for staff, not shown to the student"] as const;

function points(text: string): number {
  if (/^\d+(\.\d+|,\d{1,2})?$/.test(text.trim())) return Number(text.replace(",", "."));
  throw new InvalidArgumentError("Give a number of points, such as 87.5.");
}

export function overrideCommand(): Command {
  return new Command("override")
    .description("set a student's mark, a part's points or days late; it survives a regrade")
    .argument(...FOLDER)
    .argument(...STUDENT)
    .argument("[points]", "the final mark, or with --part that part's points", points)
    .option("--part <name>", "set one part, and let the rest follow from the rules")
    .option(
      "--days-late <days>",
      "days after the student's own deadline; 0 waives it",
      wholeNumber(0, 1000),
    )
    .option(...REASON)
    .addOption(asOption())
    .option("--clear", "take back the student's overrides, or with --part that one")
    .action(async (folder, student, given, flags) => {
      const { override } = await import("../commands/decide.js");
      const { decidedText } = await import("../print/decisions.js");
      printBlocks(decidedText(await override(folder, student, { ...flags, points: given })));
    });
}

export function excuseCommand(): Command {
  return new Command("excuse")
    .description("excuse a student, who then gets no mark")
    .argument(...FOLDER)
    .argument(...STUDENT)
    .option(...REASON)
    .addOption(asOption())
    .option("--clear", "take the excuse back")
    .action(async (folder, student, flags) => {
      const { excuse } = await import("../commands/decide.js");
      const { decidedText } = await import("../print/decisions.js");
      printBlocks(decidedText(await excuse(folder, student, flags)));
    });
}

export function historyCommand(): Command {
  return new Command("history")
    .description("show who decided what, when and why, and what it replaced")
    .argument(...FOLDER)
    .argument("[student]", `${STUDENT[1]} (default: everybody)`)
    .addOption(jsonOption())
    .action(async (folder, student, flags) => {
      const { listHistory } = await import("../commands/decide.js");
      const { historyText } = await import("../print/decisions.js");
      const students = await listHistory(folder, student);
      if (flags.json) printJson({ formatVersion: 1, students });
      else printBlocks(historyText(students));
    });
}

export function mergeCommand(): Command {
  return new Command("merge")
    .description("take in the comments, marks and decisions on other markers' copies of the folder")
    .argument(...FOLDER)
    .argument("<copies...>", "their folders, of which marking/ is enough")
    .action(async (folder, copies) => {
      const { mergeCopies } = await import("../commands/merge.js");
      const { mergedText } = await import("../print/decisions.js");
      printBlocks(mergedText(await mergeCopies(folder, copies)));
    });
}
