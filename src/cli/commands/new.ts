import { Command } from "commander";
import { commandLine } from "../../text/command-line.js";

export function newCommand(): Command {
  return new Command("new")
    .description("start an assignment of your own, from a small one that works")
    .argument("<id>", "its id, which is also the name of its new folder")
    .action(async (id: string) => {
      const { newAssignment } = await import("../../run/new.js");
      const { folder, guide } = newAssignment(id);
      console.log(`${folder} holds a small assignment that works. Make it yours:
  starter/    what students get: the handout, and the files they start from
  solution/   your solution
  grader.ts   the public checks
  hidden.ts   the checks that only grading runs
  wrong/      known-wrong solutions, as wrong/<part>/<mistake>/
Then prove it with: ${commandLine(["gradebox", "verify", folder])}
The guide is ${guide}`);
    });
}
