/** Both are games for each entrant. */
export const DEFAULT_GAMES = 40;
export const MOST_GAMES = 10_000;
