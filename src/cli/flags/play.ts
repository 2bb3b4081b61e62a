import { Command, Option } from "commander";
import { commandLine } from "../../base/text/command-line.js";
import type { Flag } from "../../checks/games/commands.js";
import { jobsOption, jsonOption, seedOption, wholeNumber } from "../options.js";
import { printJson, progressReporter } from "../output.js";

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
      await runAssignmentCommand(name, assignment, command.args.slice(1));
    });
}

export function playCommand(): Command {
  return assignmentCommand("play", "play or watch an assignment's game in the terminal");
}

export function simulateCommand(): Command {
  return assignmentCommand("simulate", "play many games without a screen, and sum them up");
}

function optionFor(name: string, flag: Flag): Option {
  const long = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  if (flag.kind === "switch") return new Option(long, flag.description).default(false);
  const option = new Option(
    `${long} <${flag.kind === "text" ? flag.value : "number"}>`,
    flag.description,
  );
  if (flag.kind === "number") option.argParser(wholeNumber(flag.min, flag.max));
  else if (flag.choices) option.choices(flag.choices);
  return option.default(flag.default);
}

async function runAssignmentCommand(
  name: "play" | "simulate",
  reference: string,
  args: string[],
): Promise<void> {
  const { findGameCommand } = await import("../commands/play.js");
  const command = await findGameCommand(name, reference);
  const parser = new Command(commandLine(["gradebox", name, reference]))
    .description(command.description)
    .argument("[dir]", "the folder with your files")
    .addOption(seedOption("repeat an earlier run"))
    .showHelpAfterError("Add --help to see how the command is used.")
    .exitOverride();
  for (const [flag, spec] of Object.entries(command.flags)) parser.addOption(optionFor(flag, spec));
  if (name === "simulate") parser.addOption(jobsOption()).addOption(jsonOption());
  parser.parse(args, { from: "user" });
  const { seed, jobs, json, ...flags } = parser.opts();
  const startProgress = (): ReturnType<typeof progressReporter> => progressReporter("Played");
  const output = await command.run({ flags, folder: parser.args[0], seed, jobs, startProgress });
  if (output && json) printJson(output.json);
  else if (output) console.log(output.text);
}
