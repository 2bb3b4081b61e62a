import { Command } from "commander";
import { UserError } from "../../base/errors.js";
import { commandLine } from "../../base/text/command-line.js";

export function newCommand(): Command {
  return new Command("new")
    .description("start an assignment of your own, from your project or a small example")
    .argument("<id>", "its id, which is also the name of its new folder")
    .option("--from <project>", "a project with a right solution, whose tests become the checks")
    .option("--starter <dir>", "with --from, the project that students start from")
    .action(async (id: string, { from, starter }: { from?: string; starter?: string }) => {
      if (from !== undefined) return fromProject(id, from, starter);
      if (starter !== undefined)
        throw new UserError("--starter needs --from, with the project that holds the solution.");
      const { newAssignment } = await import("../commands/new.js");
      const { folder, guide } = await newAssignment(id);
      console.log(`${folder} holds a small assignment that works. Make it yours:
  starter/    what students get: the handout, and the files they start from
  solution/   your solution
  grader.ts   the public checks
  hidden.ts   the checks that only grading runs
  wrong/      known-wrong solutions, as wrong/<part>/<mistake>/
Then prove it with: ${commandLine(["npx", "gradebox", "verify", folder])}
The guide is ${guide}`);
    });
}

async function fromProject(id: string, from: string, starter: string | undefined): Promise<void> {
  const [{ newFromProject }, { adoptedText }] = await Promise.all([
    import("../commands/new-from.js"),
    import("../print/adopted.js"),
  ]);
  const adopted = await newFromProject(id, { from, starter });
  console.log(`${id} holds an assignment made from ${from}:
${adoptedText(adopted)}
Grade a class with:           ${commandLine(["npx", "gradebox", "grade", id])} <download>
See what the tests miss with: ${commandLine(["npx", "gradebox", "verify", id])}
The guide is ${adopted.guide}`);
}
