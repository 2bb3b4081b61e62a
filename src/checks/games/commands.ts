import type { Entrant } from "../../sandbox/host/types.js";
import type { Replay, ReplayExtras } from "./replay.js";

/**
 * Work for `play` or `simulate` that runs students' code, and so runs in a worker. It takes and
 * returns plain JSON, and is run again from the start if that code ends the worker.
 */
export type Task<Input = never, Output = unknown> = (entrants: Entrant[], input: Input) => Output;

/** A submission, as a command sees it. A task gets it as an Entrant. */
export interface Contestant {
  readonly name: string;
  /** The graded files that it has, without extensions. */
  readonly files: string[];
}

export type Flag = { description: string } & (
  | { kind: "switch" }
  | {
      kind: "text";
      value: string;
      default?: string;
      choices?: string[];
      /** For a file that `writeReplay` or `save` writes: one of another kind is refused at once. */
      writes?: "page" | "savedGame";
    }
  | { kind: "number"; min: number; max: number; default?: number }
);

type FlagValue<Spec extends Flag> = Spec extends { kind: "switch" }
  ? boolean
  : | (Spec extends { kind: "number" } ? number : string)
    | (Spec extends { default: unknown } ? never : undefined);

export interface CommandContext<Flags extends Record<string, Flag> = Record<string, Flag>> {
  /** By name: the flag `maxMoves` is typed as `--max-moves`. */
  flags: { [Name in keyof Flags]: FlagValue<Flags[Name]> };
  /** From `--seed`, or drawn at random. */
  seed: number;
  /** The folder on the command line, if one was given. */
  folder: string | undefined;
  /** The names of the assignment's own players, weakest first. */
  players: string[];
  /** One of those players by name, or else the work in a folder. */
  contestant(nameOrFolder: string): Promise<Contestant>;
  /** Runs one of the assignment's `tasks`. */
  run<Input, Output>(
    task: Task<Input, Output>,
    contestants: Contestant[],
    input: Input,
  ): Promise<Output>;
  /** Runs it once for each input, on all cores, and shows progress: `gamesIn` each input, or one. */
  runEach<Input, Output>(
    task: Task<Input, Output>,
    contestants: Contestant[],
    inputs: Input[],
    gamesIn?: (input: Input) => number,
  ): Promise<Output[]>;
  /** Writes a page that plays a replay with the game's `replay.ts`. An empty name leaves its seat out. */
  writeReplay(file: string, replay: Replay, names: string[], extras?: ReplayExtras): Promise<void>;
  /** Writes JSON with a `formatVersion`, so that a crash leaves the old file or the new. */
  save(file: string, data: object): Promise<void>;
  /** What `save` wrote, still to be validated, or undefined. A damaged file is a UserError. */
  load(file: string): Promise<object | undefined>;
}

export interface Command<Output, Flags extends Record<string, Flag> = Record<string, Flag>> {
  description: string;
  flags: Flags;
  run(context: CommandContext<Flags>): Promise<Output>;
}

/** What `simulate` prints: `json` with `--json`, and `text` without. */
export interface Simulation {
  json: object;
  text: string;
}
