import { join } from "node:path";
import { exportAssignment as runExport, type ExportOptions } from "../../run/export.js";
import { formatTable } from "../../text/table.js";
import { printBlocks, warn } from "../output.js";

export type ExportFlags = Omit<ExportOptions, "assignment">;

const PURPOSES: Record<string, string> = {
  kit: "for students, as a template repository",
  "kit.zip": "for students, as a download",
  "gradescope.zip": "the autograder; it holds the solution",
  prairielearn: "the question; it holds the solution",
};

export async function exportAssignment(assignment: string, flags: ExportFlags): Promise<void> {
  const { out, written, kept, replaced, removed } = await runExport({
    ...flags,
    assignment,
    onNote: warn,
  });
  const list = (heading: string, paths: string[]): string[] =>
    paths.length > 0 ? [[heading, ...paths.map((path) => `  ${join(out, path)}`)].join("\n")] : [];
  printBlocks([
    formatTable(written.map((name) => [join(out, name), PURPOSES[name]!])),
    ...list(
      "Kept, because they seem to have been edited. The zips do not have these edits.\n" +
        "To let Gradebox write or remove one, delete it and export again:",
      kept,
    ),
    ...list("Replaced although edited, because they are Gradebox's own code:", replaced),
    ...list("Removed, because the assignment does not have them any more:", removed),
  ]);
}
