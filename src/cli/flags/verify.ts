import { Command } from "commander";
import { casualSeed } from "../../base/seeds.js";
import type { VerifyOptions } from "../../publishing/verify/verify.js";
import { jobsOption, jsonOption, seedOption, wholeNumber } from "../options.js";
import { printJson, progressReporter } from "../output.js";

type Flags = Omit<VerifyOptions, "seed" | "progress"> & { seed?: number; json?: boolean };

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
    .action(async (assignment: string, { seed = casualSeed(), json, ...flags }: Flags) => {
      const { locateAssignment } = await import("../../grading/assignment/locate.js");
      const { verifyAssignment } = await import("../../publishing/verify/verify.js");
      const options = { ...flags, seed, progress: progressReporter };
      const verification = await verifyAssignment(locateAssignment(assignment), options);
      process.exitCode = verification.passed ? 0 : 1;
      if (json) return printJson(verification);
      const { verificationText } = await import("../print/verify.js");
      console.log(verificationText(verification));
    });
}
