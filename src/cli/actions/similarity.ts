import { similarityJson, similarityText } from "../../report/similarity/summary.js";
import { compareClass, type SimilarityOptions } from "../../run/similarity.js";
import { plural } from "../../text/plural.js";
import { printJson, progressReporter, warn } from "../output.js";

type Flags = Pick<SimilarityOptions, "out" | "roster" | "only"> & { json?: boolean };

export async function similarityAction(
  assignment: string,
  source: string,
  flags: Flags,
): Promise<void> {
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
