import { UserError } from "../../base/errors.js";
import { casualSeed } from "../../base/seeds.js";
import { requireOutputFile } from "../../base/storage/output.js";
import type { CommandContext, Flag, Simulation } from "../../checks/games/commands.js";
import { evaluateGrader } from "../../grading/assignment/grader.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { createPool } from "../../grading/workers/pool.js";
import { commandServices, type ProgressStarter } from "./command-services.js";

export interface GameRequest extends Pick<CommandContext, "flags" | "folder"> {
  seed?: number;
  jobs?: number;
  startProgress: ProgressStarter;
}

/** An assignment's own `play` or `simulate`, whose flags the command line has yet to parse. */
export interface GameCommand {
  description: string;
  flags: Record<string, Flag>;
  run(request: GameRequest): Promise<Simulation | void>;
}

export async function findGameCommand(
  name: "play" | "simulate",
  reference: string,
): Promise<GameCommand> {
  const pack = await loadAssignment(reference);
  const { definition } = evaluateGrader(pack.grader);
  const command = definition.commands?.[name];
  if (!command) throw new UserError(`${pack.outline.title} has nothing to ${name}.`);
  return {
    description: command.description,
    flags: command.flags,
    async run({ flags, folder, seed = casualSeed(), jobs, startProgress }) {
      for (const [flag, spec] of Object.entries(command.flags)) {
        const file = flags[flag];
        if (spec.kind === "text" && spec.writes && typeof file === "string") {
          requireOutputFile(file, spec.writes);
        }
      }
      const pool = createPool(pack, { jobs });
      try {
        const services = commandServices(pack, definition, pool, startProgress);
        return await command.run({ flags, seed, folder, ...services });
      } finally {
        await pool.close();
      }
    },
  };
}
