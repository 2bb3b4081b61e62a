import { Command } from "commander";

/** Each assignment brings its own flags, so they are parsed once the assignment is known. */
function assignmentCommand(name: "play" | "simulate", description: string): Command {
  return new Command(name)
    .description(description)
    .argument("<assignment>", "an assignment's id or folder")
    .argument("[dir]", "the folder with your files")
    .addHelpText("after", `\nFor its flags, run: gradebox ${name} <assignment> --help`)
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (assignment: string, _dir, _flags, command: Command) => {
      if (assignment.startsWith("-"))
        command.help({ error: !["-h", "--help"].includes(assignment) });
      const { runAssignmentCommand } = await import("../actions/play.js");
      await runAssignmentCommand(name, assignment, command.args.slice(1));
    });
}

export function playCommand(): Command {
  return assignmentCommand("play", "play or watch an assignment's game in the terminal");
}

export function simulateCommand(): Command {
  return assignmentCommand("simulate", "play many games without a screen, and sum them up");
}
