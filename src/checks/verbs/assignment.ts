import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { Command, Flag, Simulation, Task } from "../games/commands.js";
import type { Game } from "../games/game.js";
import type { Check } from "../judges/check.js";
import { isCheckSet, type CheckSet } from "../judges/check-set.js";
import { isCheck } from "./make-check.js";

/** Checks by id. A group's key goes in front of the ids within it: "stack.pops". */
export interface Checks {
  [id: string]: Check | CheckSet | Checks;
}

export interface Assignment {
  title: string;
  /** The public checks, in the order that students read them. A key is its check's lasting id. */
  checks: Checks;
  /** Starter modules that always come from the grader, whatever a student does to their copy. */
  provided?: string[];
  /** Short names that code and tests import by, as in a tsconfig.json: `{ "@/*": "src/*" }`. */
  aliases?: Record<string, string>;
  /** Packages of pure JavaScript that students may import. They come from your own install. */
  packages?: string[];
  /** Files that students' code can read with `fs`: paths, folders or patterns within the starter. */
  data?: string[];
  /** Raises the CPU time of one call (1 second) and the memory of one submission (64 MB). */
  limits?: { cpuSeconds?: number; memoryMb?: number };
  /** Points that a person gives, by id. */
  rubric?: Record<string, { title: string; points: number }>;
  game?: Game;
  /** Folders under `players`, weakest first. They are opponents, and landmarks in a tournament. */
  players?: string[];
  tasks?: Record<string, Task>;
  commands?: { play?: Command<void>; simulate?: Command<Simulation> };
}

/** Every check with its id, in order. */
export function listChecks(
  checks: unknown,
  where: string,
  prefix = "",
): [id: string, check: Check | CheckSet][] {
  if (typeof checks !== "object" || checks === null || Array.isArray(checks)) {
    throw new Error(`${where} must be an object of checks by id, such as { addsUp, keepsOrder }.`);
  }
  return Object.entries(checks).flatMap(([key, value]): [string, Check | CheckSet][] => {
    if (isCheck(value) || isCheckSet(value)) return [[prefix + key, value]];
    if (value?.constructor === Object) return listChecks(value, where, `${prefix}${key}.`);
    throw new Error(`${where} holds "${prefix}${key}", which is not a check.`);
  });
}

const ASSIGNMENT: OptionNames<Assignment> = {
  title: true,
  checks: true,
  provided: true,
  aliases: true,
  packages: true,
  data: true,
  limits: true,
  rubric: true,
  game: true,
  players: true,
  tasks: true,
  commands: true,
};
const GAME: OptionNames<Game> = { player: true, recordsQuickly: true, play: true };
const COMMAND: OptionNames<Command<unknown>> = { description: true, flags: true, run: true };
const FLAG = { kind: true, description: true } as const;
const FLAGS: { [Kind in Flag["kind"]]: OptionNames<Flag & { kind: Kind }> } = {
  switch: FLAG,
  text: { ...FLAG, value: true, default: true, choices: true, writes: true },
  number: { ...FLAG, min: true, max: true, default: true },
};

function refuseUnknownFields(definition: Assignment): void {
  const { game, rubric, commands } = definition;
  refuseUnknownOptions("The assignment", definition, ASSIGNMENT);
  refuseUnknownOptions('"limits"', definition.limits, {
    cpuSeconds: true,
    memoryMb: true,
  });
  refuseUnknownOptions("The game", game, GAME);
  for (const [id, item] of Object.entries(rubric ?? {}))
    refuseUnknownOptions(`The rubric item ${id}`, item, { title: true, points: true });
  refuseUnknownOptions('"commands"', commands, { play: true, simulate: true });
  // A command may be written without `command`.
  for (const each of [commands?.play, commands?.simulate]) refuseUnknownInCommand(each);
}

/** Defines `play` or `simulate`, with the types of its flags worked out. */
export function command<Output, const Flags extends Record<string, Flag>>(
  definition: Command<Output, Flags>,
): Command<Output> {
  refuseUnknownInCommand(definition as unknown as Command<Output>);
  return definition as unknown as Command<Output>;
}

function refuseUnknownInCommand(definition: Command<unknown> | undefined): void {
  refuseUnknownOptions("A command", definition, COMMAND);
  for (const [name, flag] of Object.entries(definition?.flags ?? {}))
    refuseUnknownOptions(`The flag ${name}`, flag, FLAGS[flag.kind] ?? FLAG);
}

/** The default export of a `grader.ts`. */
export function assignment(definition: Assignment): Assignment {
  refuseUnknownFields(definition);
  if (typeof definition.title !== "string") throw new Error(`An assignment needs a "title".`);
  listChecks(definition.checks, '"checks"');
  return definition;
}
