import moveAndMergeEqual, { padded } from "./Game2048Helper.js";

function addNewValue(board, initializer) {
  const [cell, tile] = initializer.nextValue(board) || [];
  if (cell) board.set(cell, tile);
}

function moveValuesInRowOrColumn(board, cells) {
  const before = cells.map((cell) => board.get(cell));
  const after = padded(
    moveAndMergeEqual(before, (tile) => tile + tile),
    board.width,
  );
  for (const at in cells) board.set(cells[at], after[at]);
  return before.join() !== after.join();
}

function moveValues(board, direction) {
  let moves = 0;
  for (const n of [1, 2, 3, 4]) {
    const line = /UP|DOWN/.test(direction) ? board.getColumn(n) : board.getRow(n);
    moves += moveValuesInRowOrColumn(board, /UP|LEFT/.test(direction) ? line : line.reverse());
  }
  return moves > 0;
}

export default { addNewValue, moveValuesInRowOrColumn, moveValues };
