import { Command } from "commander";
import { messageOf } from "../../base/errors.js";
import type { SubmitOptions } from "../commands/submit.js";
import { jsonOption } from "../options.js";
import { printBlocks, printJson, warn } from "../output.js";

export function submitCommand(): Command {
  return new Command("submit")
    .description("hand in your work to the course's site")
    .argument("[dir]", "the folder with your files (default: this one)")
    .option("--to <name>", "the assignment's name on the site (default: the open one that fits)")
    .option("--link <link>", "your personal link, which is then remembered")
    .addOption(jsonOption())
    .action(submitAndPrint);
}

async function submitAndPrint(
  dir: string | undefined,
  flags: SubmitOptions & { json?: boolean },
): Promise<void> {
  const { submit } = await import("../commands/submit.js");
  const { formatChecks, formatSummary } = await import("../print/check.js");
  const { site, taken } = await submit(dir, { ...flags, onNote: warn });
  const page = site.origin + taken.page;
  printBlocks([`${taken.text}\n`], flags);
  // The work is taken by now, so a failure from here on is no refusal.
  const student = await site.feedback(taken).catch((error) => void warn(messageOf(error)));
  if (!student) warn(`Your work is handed in. The public checks will be at ${page}`);
  if (flags.json)
    return printJson({ formatVersion: 1, receipt: taken.receipt, student: student ?? null });
  const footnote = `These are the public checks, and not your mark. They are also at ${page}`;
  if (student)
    process.stdout.write(formatChecks(student.checks) + formatSummary(student, [footnote]));
}
