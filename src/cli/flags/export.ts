import { Command, Option } from "commander";
import { join } from "node:path";
import { plural } from "../../base/text/plural.js";
import {
  DEFAULT_IMAGE,
  GRADESCOPE_MINUTES,
  type HostedSettings,
} from "../../publishing/hosted/hosted-settings.js";
import type { Exported, ExportOptions } from "../commands/export.js";
import { seedOption, wholeNumber } from "../options.js";
import { printBlocks, warn } from "../output.js";

const PURPOSES: Record<string, string> = {
  kit: "for students, as a template repository",
  "kit.zip": "for students, as a download",
  "gradescope.zip": "the autograder; it holds the solution",
  prairielearn: "the question; it holds the solution",
};

export function exportCommand(): Command {
  return new Command("export")
    .description("write a student kit, a Gradescope autograder and a PrairieLearn question")
    .argument("<assignment>", "an assignment's id or folder")
    .addOption(
      new Option("--format <name>", "write only this one").choices([
        "kit",
        "gradescope",
        "prairielearn",
      ]),
    )
    .option("--out <dir>", "where to write (default: gradebox-out/<assignment>-export)")
    .option(
      "--image <name>",
      `the name of PrairieLearn's Docker image (at first: ${DEFAULT_IMAGE})`,
    )
    .addOption(
      new Option(
        "--show-hidden <what>",
        "on Gradescope, show hidden checks' results at once, or their hints too",
      ).choices(["results", "hints"]),
    )
    .option("--no-show-hidden", "on Gradescope, hide them again until grades are published")
    .option(
      "--attempts-per-day <count>",
      "on Gradescope, grade only this many attempts in any 24 hours",
      wholeNumber(1, 1000),
    )
    .option("--no-attempts-per-day", "on Gradescope, lift that limit")
    .option(
      "--time-limit <minutes>",
      `the autograder's timeout that you set on Gradescope (at first: ${GRADESCOPE_MINUTES.usual})`,
      wholeNumber(1, GRADESCOPE_MINUTES.most),
    )
    .addOption(seedOption("the hosted graders' seed (default: a secret one, kept in --out)"))
    .action(async (assignment: string, flags: Omit<ExportOptions, "assignment">) => {
      const { exportAssignment } = await import("../commands/export.js");
      await printExport(await exportAssignment({ ...flags, assignment, onNote: warn }));
    });
}

function describeGradescope(settings: HostedSettings): string {
  const { showHidden, attemptsPerDay, timeLimit = GRADESCOPE_MINUTES.usual } = settings;
  const shown = { results: "at once", hints: "at once, with their hints" };
  const when = showHidden ? shown[showHidden] : "when grades are published";
  const attempts = attemptsPerDay ? `${attemptsPerDay} in any 24 hours` : "no limit";
  return [
    `On Gradescope, hidden checks' results appear ${when}.`,
    `Attempts: ${attempts}.`,
    `The autograder's timeout there must be at least ${plural(timeLimit, "minute")}.`,
  ].join("\n");
}

function describeRemembered(remembered: HostedSettings): string[] {
  const flags = Object.entries(remembered).map(
    ([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()} ${value}`,
  );
  const cure =
    "Give a flag another value, or turn it off with --no-show-hidden or --no-attempts-per-day.";
  return flags.length > 0 ? [`Kept from the last export: ${flags.join(" ")}\n${cure}`] : [];
}

async function printExport(exported: Exported): Promise<void> {
  const { out, written, kept, replaced, removed, settings, remembered } = exported;
  const { formatTable } = await import("../../base/text/table.js");
  const list = (heading: string, paths: string[]): string[] =>
    paths.length > 0 ? [[heading, ...paths.map((path) => `  ${join(out, path)}`)].join("\n")] : [];
  printBlocks([
    formatTable(written.map((name) => [join(out, name), PURPOSES[name]!])),
    ...list(
      "Kept, because they seem to have been edited. The zips do not have these edits.\n" +
        "To let Gradebox write or remove one, delete it and export again:",
      kept,
    ),
    ...list(
      "Replaced although they seem to have been edited, because they hold Gradebox's own code:",
      replaced,
    ),
    ...list("Removed, because the assignment does not have them any more:", removed),
    ...(written.includes("gradescope.zip") ? [describeGradescope(settings)] : []),
    ...describeRemembered(remembered),
  ]);
}
