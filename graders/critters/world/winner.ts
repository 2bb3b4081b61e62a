import type { World } from "./world.js";

/**
 * Which of the last two species won a game that has ended. The larger pack wins, and of two that
 * died out, the one that lasted more rounds. Null is a draw.
 */
export function winnerOf({ alive, fights, board }: World): 0 | 1 | null {
  const [first, second] = [alive.length - 2, alive.length - 1];
  const lastLoss = (pack: number): number =>
    fights.findLast(({ loser }) => board.species[loser] === pack)?.round ?? 0;
  const haveDiedOut = alive[first] === 0 && alive[second] === 0;
  const lead = haveDiedOut ? lastLoss(first) - lastLoss(second) : alive[first]! - alive[second]!;
  return lead === 0 ? null : lead > 0 ? 0 : 1;
}
