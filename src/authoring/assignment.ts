import type { Check } from "../judges/check.js";
import { isCheck } from "./make-check.js";
import type { Command, Simulation, Task } from "../games/commands.js";
import type { Game } from "../games/game.js";

/** Checks by id. A group's key goes in front of the ids within it: "stack.pops". */
export interface Checks {
  [id: string]: Check | Checks;
}

export interface Assignment {
  title: string;
  /** The public checks, in the order that students read them. A key is its check's lasting id. */
  checks: Checks;
  /** Starter modules that always come from the grader, whatever a student does to their copy. */
  provided?: string[];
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
): [id: string, check: Check][] {
  if (typeof checks !== "object" || checks === null || Array.isArray(checks)) {
    throw new Error(`${where} must be an object of checks by id, such as { addsUp, keepsOrder }.`);
  }
  return Object.entries(checks).flatMap(([key, value]): [string, Check][] => {
    if (isCheck(value)) return [[prefix + key, value]];
    if (value?.constructor === Object) return listChecks(value, where, `${prefix}${key}.`);
    throw new Error(`${where} holds "${prefix}${key}", which is not a check.`);
  });
}

/** The default export of a `grader.ts`. */
export function assignment(definition: Assignment): Assignment {
  if (typeof definition.title !== "string") throw new Error(`An assignment needs a "title".`);
  listChecks(definition.checks, '"checks"');
  return definition;
}
