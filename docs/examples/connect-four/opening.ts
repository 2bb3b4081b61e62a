/** Two discs fall by lot, or players that never vary would repeat one game. */
export const OPENING_MOVES = 2;
