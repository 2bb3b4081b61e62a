import { command, runScreen, UserError } from "gradebox";
import { EMPTY, gridOf, type Direction, type Grid } from "../rules/grid.js";
import { Table } from "./table.js";
import { findUnfinished, takeTurn } from "./tasks.js";
import { gameView, SCREEN, unfinishedView } from "./view.js";

const DIRECTION_KEYS = new Map<string, Direction>([
  ["up", "UP"],
  ["left", "LEFT"],
  ["down", "DOWN"],
  ["right", "RIGHT"],
  ["w", "UP"],
  ["a", "LEFT"],
  ["s", "DOWN"],
  ["d", "RIGHT"],
]);

function readBoard(text: string): Grid {
  const grid = gridOf(text);
  const isTile = (tile: number | null): boolean =>
    tile === null || (tile >= 2 && tile <= 2 ** 17 && Number.isInteger(Math.log2(tile)));
  const isWellFormed = /^[\d\s.,/|]*$/.test(text) && grid.length === EMPTY.length;
  if (isWellFormed && grid.every(isTile) && grid.some(Boolean)) return grid;
  throw new UserError(
    "--board takes 16 cells, each a dot or a tile (2, 4, 8 and so on), with at least one tile. " +
      'For example: --board "2 2 . . / . . . . / . . 4 . / . . . ."',
  );
}

export const play = command({
  description:
    "Plays 2048 on your own functions. Ours can stand in for those that are not finished.",
  flags: {
    board: {
      kind: "text",
      value: "rows",
      description: "start from this board, written as in a failure",
    },
  },
  async run({ flags, seed, folder = ".", contestant, run }) {
    const start = flags.board === undefined ? undefined : readBoard(flags.board);
    const student = [await contestant(folder)];
    const table = new Table(seed, (input) => run(takeTurn, student, input), start);
    let isAtDoor = false;
    await runScreen({
      needs: SCREEN,
      draw: () => (isAtDoor ? unfinishedView(table) : gameView(table)),
      async onOpen() {
        table.troubles = await run(findUnfinished, student, undefined);
        isAtDoor = table.troubles.length > 0;
        await table.newGame();
      },
      async onKey(key, { close }) {
        const direction = DIRECTION_KEYS.get(key);
        if (direction) await table.move(direction);
        else if (key === "q" || key === "escape") close();
        else if (key === "n" && table.phase !== "trouble") await table.newGame();
        else if (key === "enter") {
          isAtDoor = false;
          await table.goOn();
        }
      },
    });
    if (table.best > 0) console.log(`Best score: ${table.best}`);
  },
});
