import { Command } from "commander";
import { jsonOption } from "../options.js";

export function listCommand(): Command {
  return new Command("list")
    .description("show the assignments and their points")
    .addOption(jsonOption())
    .action(async (flags: { json?: boolean }) => {
      await (await import("../actions/list.js")).list(flags);
    });
}
