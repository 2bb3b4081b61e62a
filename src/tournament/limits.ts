// The number of games that each entrant plays.
export const DEFAULT_GAMES = 40;
export const MOST_GAMES = 10_000;
