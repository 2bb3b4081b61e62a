import type { Facts } from "gradebox";
import { characterOf } from "./characters.js";
import type { World } from "./world.js";

const ATTACK_NAMES = ["ROCK", "PAPER", "SCISSORS"];

/** How one pack of wolves fared in a game that has ended. */
export function factsOf({ setup, board, fights, alive }: World, pack: number): Facts {
  const killers: Record<string, number> = {};
  const attacks: Record<string, number> = {};
  const count = (table: Record<string, number>, label: string): void => {
    table[label] = (table[label] ?? 0) + 1;
  };
  let kills = 0;
  for (const fight of fights) {
    const killer = board.species[fight.winner]!;
    if (board.species[fight.loser] !== pack) {
      if (killer === pack) kills++;
      continue;
    }
    const { kind } = setup.species[killer]!;
    count(
      killers,
      killer === pack ? "Its own pack" : kind === "Wolf" ? "The other pack" : `${kind}s`,
    );
    const shown = characterOf(fight.winnerShown, board.clusters);
    count(attacks, `${ATTACK_NAMES[fight.attacks[1]]} against ${JSON.stringify(shown)}`);
  }
  return {
    measures: { "Wolves alive at the end": alive[pack]!, "Fights won against others": kills },
    counts: { "Wolves lost to": killers, "Lost fights, by attack": attacks },
  };
}
