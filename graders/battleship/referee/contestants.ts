import { UserError, type CommandContext, type Contestant } from "gradebox";

/** One of our players by name, or the Player in a folder. */
export async function findContestant(
  { contestant, players }: Pick<CommandContext, "contestant" | "players">,
  nameOrFolder: string,
): Promise<Contestant> {
  const ours = `The built-in players are ${players.join(", ")}.`;
  const found = await contestant(nameOrFolder).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${error.message} ${ours}`) : error;
  });
  if (found.files.includes("Player")) return found;
  throw new UserError(`"${nameOrFolder}" has no Player.ts. Name the folder that has it. ${ours}`);
}

/** A folder's path, written so that it cannot be taken for a player of the same name. */
export function asFolder(folder: string): string {
  return /^\w+$/.test(folder) ? `./${folder}` : folder;
}
