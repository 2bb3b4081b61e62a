// Moves tiles on the board itself, counts on rows of four, and never calls moveAndMergeEqual.
import type { Cell, Direction, GameBoard, Initializer } from "./board";

const OPPOSITE = { UP: "DOWN", DOWN: "UP", LEFT: "RIGHT", RIGHT: "LEFT" } as const;

export function addNewValue(board: GameBoard<number>, initializer: Initializer<number>): void {
  if (!board.any((value) => value === null)) return;
  const offer = initializer.nextValue(board);
  if (offer && board.get(offer[0]) === null) board.set(offer[0], offer[1]);
}

export function moveValuesInRowOrColumn(board: GameBoard<number>, cells: readonly Cell[]): boolean {
  let changed = false;
  let target = 0;
  for (let from = 1; from < 4; from++) {
    const tile = board.get(cells[from]!);
    if (tile === null) continue;
    board.set(cells[from]!, null);
    if (board.get(cells[target]!) === tile) {
      board.set(cells[target++]!, tile + tile);
      changed = true;
      continue;
    }
    if (board.get(cells[target]!) !== null) target++;
    board.set(cells[target]!, tile);
    if (target !== from) changed = true;
  }
  return changed;
}

export function moveValues(board: GameBoard<number>, direction: Direction): boolean {
  const before = JSON.stringify(board.getAllCells().map((cell) => board.get(cell)));
  for (const edge of board.getAllCells()) {
    if (board.getNeighbour(edge, direction) !== null) continue;
    const line = [edge];
    while (line.length < 4) line.push(board.getNeighbour(line.at(-1)!, OPPOSITE[direction])!);
    moveValuesInRowOrColumn(board, line);
  }
  return before !== JSON.stringify(board.getAllCells().map((cell) => board.get(cell)));
}
