import { Command } from "commander";
import type { VerifyRequest } from "../commands/verify.js";
import { jobsOption, jsonOption, seedOption, wholeNumber } from "../options.js";
import { printJson, progressReporter } from "../output.js";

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
    .action(
      async (assignment: string, flags: Omit<VerifyRequest, "progress"> & { json?: boolean }) => {
        const { verify } = await import("../commands/verify.js");
        const verification = await verify(assignment, { ...flags, progress: progressReporter });
        process.exitCode = verification.passed ? 0 : 1;
        if (flags.json) return printJson(verification);
        const { verificationText } = await import("../print/verify.js");
        console.log(verificationText(verification));
      },
    );
}
