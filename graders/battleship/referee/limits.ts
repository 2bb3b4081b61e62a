/** The CPU time that a player may use in a game, on average. */
export const GAME_CPU_SECONDS = 0.5;
/** A sandbox's first game runs before the engine has optimised any of its code. */
const WARM_UP_SECONDS = 2;
/** However many games a sandbox holds, so that no check takes hours. */
const MOST_CPU_SECONDS = 160;

export function cpuSecondsFor(games: number): number {
  return Math.min(WARM_UP_SECONDS + games * GAME_CPU_SECONDS, MOST_CPU_SECONDS);
}
