import { Command } from "commander";
import { formatPoints } from "../../base/text/points.js";
import { jsonOption } from "../options.js";
import { printJson, warn } from "../output.js";

export function listCommand(): Command {
  return new Command("list")
    .description("show the assignments and their points")
    .addOption(jsonOption())
    .action(async (flags: { json?: boolean }) => {
      const { list } = await import("../commands/list.js");
      const assignments = await list(warn);
      if (flags.json) return printJson({ formatVersion: 1, assignments });
      const rows = assignments.flatMap(({ id, title, points, parts, rubric }) => [
        [id, title, formatPoints(points)],
        ...parts.map((part) => ["", `  ${part.name}`, formatPoints(part.points)]),
        ...rubric.map((item) => [
          "",
          `  ${item.title} (marked by a person)`,
          `+${formatPoints(item.points)}`,
        ]),
      ]);
      const { formatTable } = await import("../../base/text/table.js");
      console.log(formatTable([["Id", "Assignment", "Points"], ...rows], [2]));
    });
}
