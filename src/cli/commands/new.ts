import { Command } from "commander";

export function newCommand(): Command {
  return new Command("new")
    .description("start an assignment of your own, from a small one that works")
    .argument("<id>", "its id, which is also the name of its new folder")
    .action(async (id: string) => {
      (await import("../actions/new.js")).newAssignment(id);
    });
}
