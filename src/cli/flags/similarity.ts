import { Command } from "commander";
import { plural } from "../../base/text/plural.js";
import type { SimilarityOptions } from "../commands/similarity.js";
import { jsonOption, onlyOption } from "../options.js";
import { printJson, progressReporter, warn } from "../output.js";

type Flags = Pick<SimilarityOptions, "out" | "roster" | "course" | "only"> & { json?: boolean };

export function similarityCommand(): Command {
  return new Command("similarity")
    .description("find pairs of submissions worth a look, and write similarity.html")
    .argument("<assignment>", "an assignment's id or path")
    .argument(
      "<source>",
      "a course system's download, or a folder with one folder or zip a student",
    )
    .option("--out <dir>", "where the page is written (default: gradebox-out/<assignment>)")
    .option("--roster <file>", "a roster or exported gradebook, for names")
    .option("--course <file>", "a course file, so that a group's members are not paired")
    .addOption(onlyOption())
    .addOption(jsonOption())
    .action(compareAndPrint);
}

async function compareAndPrint(assignment: string, source: string, flags: Flags): Promise<void> {
  const { compareClass } = await import("../commands/similarity.js");
  const { similarityJson, similarityText } = await import("../../similarity/page/summary.js");
  const onProgress = progressReporter("Read");
  const { report, page } = await compareClass({ ...flags, assignment, source, onProgress });
  const skipped = new Set(report.skipped.map(({ id }) => id)).size;
  if (skipped > 0)
    warn(
      `Some or all of the work of ${plural(skipped, "student")} could not be compared. The page says why.`,
    );
  const opening =
    report.pairs.length > 0
      ? "Likeness is not proof. Read the code side by side in"
      : "The page is";
  const where = `${opening}:\n${page}`;
  if (flags.json) {
    printJson(similarityJson(report));
    warn(where);
  } else {
    process.stdout.write(`${similarityText(report)}\n${where}\n`);
  }
}
