import { deriveSeed, seededRandom, UserError, type Entrant } from "gradebox";
import { DIRECTIONS, EMPTY, isSame, withTiles, type Direction, type Grid } from "../rules/grid.js";
import { afterMove, isOver, largestTile, pointsBetween, WINNING_TILE } from "../rules/moves.js";
import {
  Breakdown,
  Crew,
  explain,
  FUNCTION_NAMES,
  type FunctionName,
  type Trouble,
} from "./crew.js";
import { STRATEGIES, type StrategyName } from "./strategies.js";

interface Setting {
  seed: number;
  standIns: FunctionName[];
}

export type Attempt<Result> = { printed: string } & ({ result: Result } | { trouble: Trouble });

function attempt<Result>(
  entrant: Entrant,
  { seed, standIns }: Setting,
  work: (crew: Crew) => Result,
): Attempt<Result> {
  const crew = new Crew(entrant, seed, standIns);
  try {
    return { result: work(crew), printed: crew.close() };
  } catch (error) {
    if (error instanceof Breakdown) return { trouble: error.trouble, printed: crew.close() };
    throw error;
  }
}

/** The functions that fail on the simplest board, or do nothing to it. Each is tried alone. */
export function findUnfinished([entrant]: Entrant[]): Trouble[] {
  const grid = withTiles(EMPTY, [5], [2]);
  return FUNCTION_NAMES.flatMap((name) => {
    const standIns = FUNCTION_NAMES.filter((other) => other !== name);
    const isAdding = name === "nextValue" || name === "addNewValue";
    const tried = attempt(entrant!, { seed: 1, standIns }, (crew) =>
      isAdding
        ? [crew.addTile(grid)]
        : DIRECTIONS.map((direction) => crew.move(grid, direction).grid),
    );
    if ("trouble" in tried) return [tried.trouble];
    const isIdle = tried.result.every((after) => isSame(grid, after) || isSame(EMPTY, after));
    return isIdle ? [{ name, failure: { reason: "It neither moves nor adds a tile yet." } }] : [];
  });
}

export interface Turn {
  grid: Grid;
  points: number;
  /** The board, or the result that says whether it changed, is not what the rules give. */
  brokeRules: boolean;
}

function startGrid(crew: Crew): Grid {
  return crew.addTile(crew.addTile(EMPTY));
}

function turnOn(crew: Crew, before: Grid, direction: Direction): Turn {
  const { grid, moved } = crew.move(before, direction);
  const brokeRules = !isSame(grid, afterMove(before, direction)) || moved === isSame(before, grid);
  return {
    grid: moved ? crew.addTile(grid) : grid,
    points: pointsBetween(before, grid),
    brokeRules,
  };
}

/** One key's worth of the game. With no move, it deals the first two tiles. */
export function takeTurn(
  [entrant]: Entrant[],
  input: Setting & { move?: [Grid, Direction] },
): Attempt<Turn> {
  return attempt(entrant!, input, (crew) =>
    input.move
      ? turnOn(crew, ...input.move)
      : { grid: startGrid(crew), points: 0, brokeRules: false },
  );
}

export interface GameSummary {
  seed: number;
  moves: number;
  score: number;
  largestTile: number;
  /** "stuck": no move changed the board, though by the rules one should. "stopped": at `rounds`. */
  ending: "won" | "over" | "stuck" | "stopped";
  brokeRules: boolean;
}

export function playGame(
  [entrant]: Entrant[],
  input: Setting & { strategy: StrategyName; rounds: number },
): GameSummary {
  const { seed, strategy, rounds } = input;
  const random = seededRandom(deriveSeed(seed, "strategy"));
  const played = attempt(entrant!, input, (crew) => {
    let grid = startGrid(crew);
    let [moves, score, brokeRules] = [0, 0, false];
    const end = (ending: GameSummary["ending"]): GameSummary => ({
      seed,
      moves,
      score,
      largestTile: largestTile(grid),
      ending,
      brokeRules,
    });
    const changesBoard = (direction: Direction): boolean => {
      const [before, turn] = [grid, turnOn(crew, grid, direction)];
      grid = turn.grid;
      score += turn.points;
      brokeRules ||= turn.brokeRules;
      return !isSame(before, grid);
    };
    for (; largestTile(grid) < WINNING_TILE; moves++) {
      if (isOver(grid)) return end("over");
      if (moves === rounds) return end("stopped");
      if (!STRATEGIES[strategy](grid, random).some(changesBoard)) return end("stuck");
    }
    return end("won");
  });
  if ("result" in played) return played.result;
  // An endless loop costs seconds in every game that meets it, so the first fault ends the run.
  const { name, failure } = played.trouble;
  throw new UserError(
    `${name} broke off a game. ${explain(failure)}\nRun "gradebox check" for a small example.`,
  );
}
