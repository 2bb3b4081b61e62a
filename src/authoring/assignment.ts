import { isCheck, type Check } from "./check.js";
import type { Command, Simulation, Task } from "./commands.js";
import type { Game } from "./game.js";

export interface Assignment {
  title: string;
  /** The public checks, in the order that students read them. A key is its check's lasting id. */
  checks: Record<string, Check>;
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

export function requireChecks(checks: unknown, where: string): Record<string, Check> {
  if (typeof checks !== "object" || checks === null || Array.isArray(checks)) {
    throw new Error(`${where} must be an object of checks by id, such as { addsUp, keepsOrder }.`);
  }
  const odd = Object.entries(checks).find(([, check]) => !isCheck(check));
  if (odd) throw new Error(`${where} holds "${odd[0]}", which is not a check.`);
  return checks as Record<string, Check>;
}

/** The default export of a `grader.ts`. */
export function assignment(definition: Assignment): Assignment {
  if (typeof definition.title !== "string") throw new Error(`An assignment needs a "title".`);
  requireChecks(definition.checks, '"checks"');
  return definition;
}
