import { Command } from "commander";
import { printBlocks } from "../output.js";

export function initCommand(): Command {
  return new Command("init")
    .description("write a student's starter kit, keeping any work that is already there")
    .argument("<assignment>", "an assignment's id or folder")
    .argument("[dir]", "where to put it (default: a new folder named after the assignment)")
    .action(async (assignment: string, dir: string | undefined) => {
      const { init } = await import("../commands/init.js");
      const { title, folder, kept, addedCommand, isProject } = await init(assignment, dir);
      const lines = [
        `The ${title} kit is in ${folder}. Read README.md there, then run in that folder:`,
        "  npm install",
        isProject ? "  npx gradebox check" : "  npm test",
        ...(addedCommand ? ["Added the gradebox command to your package.json."] : []),
        ...(kept.length > 0 ? [`Kept as they were: ${kept.join(", ")}`] : []),
      ];
      printBlocks([lines.join("\n")]);
    });
}
