// What `play` and `simulate` have in common: the flags that shape a world, and who is in it.
import {
  printableLine,
  UserError,
  type CommandContext,
  type Contestant,
  type Entrant,
} from "gradebox";
import { KINDS, STANDARD, type Kind, type Setup } from "../world/setup.js";

const MAX_COUNT = 200;

export const WORLD_FLAGS = {
  species: {
    kind: "text",
    value: "list",
    description: 'who takes part, with any count of their own: "Tiger=1" or "Stone,Wolf=10"',
  },
  count: {
    kind: "number",
    min: 1,
    max: MAX_COUNT,
    default: STANDARD.count,
    description: "critters of each species",
  },
  against: {
    kind: "text",
    value: "wolf",
    description: "add a second pack: one of our wolves by name, or a folder with a Wolf",
  },
  rounds: {
    kind: "number",
    min: 1,
    max: 10_000,
    default: STANDARD.rounds,
    description: "rounds in a game",
  },
  width: { kind: "number", min: 3, max: 200, default: STANDARD.width, description: "in cells" },
  height: { kind: "number", min: 3, max: 200, default: STANDARD.height, description: "in cells" },
} as const;

type Context = CommandContext<typeof WORLD_FLAGS>;

/** A species, as plain data for a task. */
export interface Role {
  kind: Kind;
  count: number;
  /** What it is called in results. */
  label: string;
  /** Which of the task's entrants supplies the class. A stock animal has none. */
  entrant?: number;
}

export interface Plan extends Omit<Setup, "species"> {
  roles: Role[];
}

export function setupOf({ roles, ...rest }: Plan, entrants: Entrant[]): Setup {
  const species = roles.map(({ kind, count, entrant }) => ({
    kind,
    count,
    entrant: entrant === undefined ? undefined : entrants[entrant],
  }));
  return { ...rest, species };
}

/** Reads `--species`. The result is in the usual order, so that the order typed changes no game. */
export function chooseSpecies(list: string | undefined, usualCount: number): Role[] {
  const counts = new Map<Kind, number>();
  const items = list?.split(/[,;]/).filter((item) => item.trim() !== "") ?? KINDS;
  for (const item of items) {
    const [, name = "", count] = /^\s*([a-z]+)\s*(?:[=:]\s*(\d+)\s*)?$/i.exec(item) ?? [];
    const singular = name.toLowerCase().replace("wolves", "wolf").replace(/s$/, "");
    const kind = KINDS.find((each) => each.toLowerCase() === singular);
    if (!kind) {
      throw new UserError(
        `--species cannot use "${item.trim()}". Choose from ${KINDS.join(", ")}, as in "Stone,Tiger=1".`,
      );
    }
    if (counts.has(kind)) throw new UserError(`--species names ${kind} twice. Name it once.`);
    if (Number(count) > MAX_COUNT)
      throw new UserError(`--species allows at most ${MAX_COUNT} of a kind, not ${count}.`);
    counts.set(kind, count === undefined ? usualCount : Number(count));
  }
  const roles = KINDS.map((kind) => ({ kind, label: kind, count: counts.get(kind) ?? 0 }));
  if (roles.some(({ count }) => count > 0)) return roles.filter(({ count }) => count > 0);
  throw new UserError(`--species leaves the world empty. Name a species, as in "Tiger=1".`);
}

/** The work in a folder, even one that is named like a wolf of ours. */
export function ownWork({ players, contestant }: Context, folder: string): Promise<Contestant> {
  return contestant(players.includes(folder.toLowerCase()) ? `./${folder}` : folder);
}

/** Adds the pack that `--against` names, as large as the first. */
export async function addRival(
  context: Context,
  roles: Role[],
  contestants: Contestant[],
): Promise<void> {
  const { against, count } = context.flags;
  if (against === undefined) return;
  const choices = `--against takes one of our wolves (${context.players.join(", ")}) or a folder with a Wolf.`;
  const rival = await context.contestant(against).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${error.message} ${choices}`) : error;
  });
  if (!rival.files.includes("Wolf")) throw new UserError(`"${against}" has no Wolf. ${choices}`);
  const isNameTaken = KINDS.some((kind) => kind === rival.name);
  roles.push({
    kind: "Wolf",
    count: roles.find(({ kind }) => kind === "Wolf")?.count ?? count,
    label: isNameTaken ? "Rival" : printableLine(rival.name),
    entrant: contestants.push(rival) - 1,
  });
}

export function planOf({ flags, seed }: Context, roles: Role[]): Plan {
  return { seed, width: flags.width, height: flags.height, rounds: flags.rounds, roles };
}
