import { Command } from "commander";
import { UserError } from "../../base/errors.js";
import type { TermOptions } from "../api-types.js";
import { jsonOption } from "../options.js";
import { printBlocks, printJson } from "../output.js";

type Flags = Omit<TermOptions, "file"> & { json?: boolean };

export function termCommand(): Command {
  return new Command("term")
    .description("spend late days over several assignments, and write one page, CSV and gradebook")
    .argument("<file>", "the term file, with lateDays and the assignments' --out folders")
    .option("--out <dir>", "where the page and CSV go (default: gradebox-out/<the file's name>)")
    .option("--gradebook <file>", "an export from Canvas, Moodle, Blackboard or Brightspace")
    .option("--allow-unmarked", "fill in the marks so far where the rubric is not finished")
    .addOption(jsonOption())
    .action(settleAndPrint);
}

async function settleAndPrint(file: string, flags: Flags): Promise<void> {
  if (flags.gradebook === undefined && flags.allowUnmarked) {
    throw new UserError("--allow-unmarked needs a --gradebook to fill in.");
  }
  const { settleTerm } = await import("../commands/settle-term.js");
  const { termText } = await import("../print/term.js");
  const { results, ...written } = await settleTerm({ ...flags, file });
  if (flags.json) printJson(results);
  printBlocks(termText(results, written, { table: !flags.json }), flags);
}
