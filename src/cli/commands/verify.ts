import { Command } from "commander";
import type { VerifyFlags } from "../actions/verify.js";
import { jobsOption, jsonOption, seedOption, wholeNumber } from "../options.js";

export function verifyCommand(): Command {
  return new Command("verify")
    .description("prove a grader on its solution, its starter, known-wrong solutions and mutants")
    .argument("<assignment>", "an assignment's id or folder")
    .option(
      "--seeds <count>",
      "how many seeds right solutions are graded on",
      wholeNumber(1, 100_000),
      20,
    )
    .option("--no-mutants", "leave out the mutants, which take longest")
    .addOption(seedOption("repeat an earlier run"))
    .addOption(jobsOption())
    .addOption(jsonOption())
    .action(async (assignment: string, flags: VerifyFlags) => {
      await (await import("../actions/verify.js")).verify(assignment, flags);
    });
}
