// The student's five functions, as the checks and the game call them.
import { exported } from "gradebox";
import type { adding, movingBoard, movingLine } from "./adapters/boards.js";
import type { asking, following } from "./adapters/offers.js";
import { cellName } from "./rules/grid.js";

// A merge is written for one type of value, and the lists hold many types.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Merge = (value: any) => unknown;

export const moveAndMergeEqual = exported<(values: unknown[], merge: Merge) => unknown[]>(
  "Game2048Helper",
  "moveAndMergeEqual",
);

export const nextValue = exported<ReturnType<typeof asking>>(
  "Game2048Initializer",
  "randomInitializer",
  {
    part: "nextValue",
    through: "offers.asking",
    showCall: (rows) => `randomInitializer.nextValue(boardOf("${rows}"))`,
  },
);

export const nextValueInGame = nextValue.with<ReturnType<typeof following>>({
  through: "offers.following",
});

export const addNewValue = exported<ReturnType<typeof adding>>("Game2048", "addNewValue", {
  through: "boards.adding",
  showCall(rows, offer) {
    const offered = offer ? `[board.getCell${cellName(offer[0])}, ${offer[1]}]` : "null";
    return `addNewValue(boardOf("${rows}"), { nextValue: (board) => ${offered} })`;
  },
});

export const moveValuesInRowOrColumn = exported<ReturnType<typeof movingLine>>(
  "Game2048",
  "moveValuesInRowOrColumn",
  {
    through: "boards.movingLine",
    showCall(rows, direction, lane) {
      const getter = direction === "LEFT" || direction === "RIGHT" ? "getRow" : "getColumn";
      const order = direction === "RIGHT" || direction === "DOWN" ? ".reverse()" : "";
      return `board = boardOf("${rows}")\nmoveValuesInRowOrColumn(board, board.${getter}(${lane + 1})${order})`;
    },
  },
);

export const moveValues = exported<ReturnType<typeof movingBoard>>("Game2048", "moveValues", {
  through: "boards.movingBoard",
  leansOn: [moveValuesInRowOrColumn],
  showCall: (rows, direction) => `moveValues(boardOf("${rows}"), "${direction}")`,
});
