import { command, deriveSeed, plural, printableLine } from "gradebox";
import { explain, type Trouble } from "./crew.js";
import { STRATEGIES, type StrategyName } from "./strategies.js";
import { findUnfinished, playGame, type GameSummary } from "./tasks.js";

const BAR_WIDTH = 40;

function tileChart(games: GameSummary[]): string[] {
  const tiles = [...new Set(games.map(({ largestTile }) => largestTile))].sort((a, b) => a - b);
  const counts = tiles.map(
    (tile) => games.filter(({ largestTile }) => largestTile === tile).length,
  );
  const most = Math.max(...counts);
  const rows = tiles.map((tile, at) => {
    const reached = games.filter(({ largestTile }) => largestTile >= tile).length;
    const share = `${((100 * reached) / games.length).toFixed(1)}%`;
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * counts[at]!) / most));
    return `${`${tile}`.padStart(6)}${share.padStart(12)}${`${counts[at]}`.padStart(10)}  ${bar}`;
  });
  return ["  Tile  Reached it  Ended on", ...rows];
}

function summary(games: GameSummary[], unfinished: Trouble[]): string[] {
  const mean = (values: number[]): number =>
    Math.round(values.reduce((sum, value) => sum + value) / values.length);
  const count = (test: (game: GameSummary) => boolean): number => games.filter(test).length;
  const scores = games.map(({ score }) => score);
  const remarks: [games: number, remark: string][] = [
    [count(({ ending }) => ending === "stopped"), "reached the limit that --rounds sets."],
    [count(({ ending }) => ending === "stuck"), "got stuck, with no move changing the board."],
    [
      count(({ brokeRules }) => brokeRules),
      'had a move that broke the rules. "gradebox check" shows how.',
    ],
  ];
  return [
    `Won ${count(({ ending }) => ending === "won")}. Mean score ${mean(scores)}, best ${Math.max(...scores)}. ` +
      `Mean length ${plural(mean(games.map(({ moves }) => moves)), "move")}.`,
    ...remarks.flatMap(([number, remark]) =>
      number > 0 ? `${plural(number, "game")} ${remark}` : [],
    ),
    ...unfinished.map(
      ({ name, failure }) => `Ours stood in for ${name}. ${printableLine(explain(failure))}`,
    ),
  ];
}

export const simulate = command({
  description: "Plays games of 2048 on your functions, and reports the tiles reached.",
  flags: {
    games: { kind: "number", min: 1, max: 100_000, default: 100, description: "how many games" },
    rounds: {
      kind: "number",
      min: 1,
      max: 20_000,
      default: 5_000,
      description: "the most moves in a game",
    },
    strategy: {
      kind: "text",
      value: "name",
      choices: Object.keys(STRATEGIES),
      default: "greedy",
      description: "how moves are chosen",
    },
  },
  async run({ flags, seed, folder = ".", contestant, run, runEach }) {
    const student = [await contestant(folder)];
    const unfinished = await run(findUnfinished, student, undefined);
    const standIns = unfinished.map(({ name }) => name);
    const strategy = flags.strategy as StrategyName;
    const inputs = Array.from({ length: flags.games }, (_, game) => ({
      seed: deriveSeed(seed, "game", game),
      standIns,
      strategy,
      rounds: flags.rounds,
    }));
    const games = await runEach(playGame, student, inputs);
    const heading = `${plural(games.length, "game")} with the ${strategy} strategy, seed ${seed}`;
    return {
      json: { formatVersion: 1, seed, strategy, standIns, games },
      text: [heading, "", ...tileChart(games), "", ...summary(games, unfinished)].join("\n"),
    };
  },
});
