import { Command, Option } from "commander";
import { evaluateGrader } from "../../assignment/grader.js";
import { loadAssignment } from "../../assignment/load.js";
import type { Flag } from "../../games/commands.js";
import { UserError } from "../../errors.js";
import { casualSeed } from "../../run/check.js";
import { requireOutputFile } from "../../storage/output.js";
import { createPool } from "../../work/pool.js";
import { commandServices } from "../command-services.js";
import { jobsOption, jsonOption, seedOption, wholeNumber } from "../options.js";
import { printJson } from "../output.js";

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

export async function runAssignmentCommand(
  name: "play" | "simulate",
  reference: string,
  args: string[],
): Promise<void> {
  const pack = await loadAssignment(reference);
  const { definition } = evaluateGrader(pack.grader);
  const command = definition.commands?.[name];
  if (!command) throw new UserError(`${pack.outline.title} has nothing to ${name}.`);
  const parser = new Command(`gradebox ${name} ${reference}`)
    .description(command.description)
    .argument("[dir]", "the folder with your files")
    .addOption(seedOption("repeat an earlier run"))
    .showHelpAfterError("Add --help to see how the command is used.")
    .exitOverride();
  for (const [flag, spec] of Object.entries(command.flags)) parser.addOption(optionFor(flag, spec));
  if (name === "simulate") parser.addOption(jobsOption()).addOption(jsonOption());
  parser.parse(args, { from: "user" });
  const {
    seed = casualSeed(),
    jobs,
    json,
    ...flags
  } = parser.opts<{ seed?: number; jobs?: number; json?: boolean }>();
  for (const [flag, spec] of Object.entries(command.flags)) {
    const file = parser.getOptionValue(flag) as string | undefined;
    if (spec.kind === "text" && spec.writes && file !== undefined)
      requireOutputFile(file, spec.writes);
  }
  const pool = createPool(pack, { jobs });
  try {
    const services = commandServices(pack, definition, pool);
    const output = await command.run({ flags, seed, folder: parser.args[0], ...services });
    if (output && json) printJson(output.json);
    else if (output) console.log(output.text);
  } finally {
    await pool.close();
  }
}
