import { shuffle } from "./shuffle.js";

export default {
  nextValue(board) {
    const [tile] = shuffle([4, 2, 2, 2, 2, 2, 2, 2, 2, 2]);
    const cell = shuffle(board.getAllCells()).find((each) => board.get(each) == null);
    return cell ? [cell, tile] : null;
  },
};
