import { Command } from "commander";

export function initCommand(): Command {
  return new Command("init")
    .description("write a student's starter kit, keeping any work that is already there")
    .argument("<assignment>", "an assignment's id or folder")
    .argument("[dir]", "where to put it (default: a new folder named after the assignment)")
    .action(async (assignment: string, dir: string | undefined) => {
      await (await import("../actions/init.js")).init(assignment, dir);
    });
}
