import type { CommandContext, Contestant, Screen } from "gradebox";
import type { SavedGame } from "./saved-game.js";

/** One of the game's screens. */
export type Scene = Pick<Screen, "draw" | "onKey" | "tickEvery" | "onTick">;

export interface Rival {
  contestant: Contestant;
  about: string;
}

/** What the screens share. */
export interface App {
  /** The computer players on offer. The first is the one suggested. */
  rivals: Rival[];
  saved: SavedGame;
  run: CommandContext["run"];
  nextSeed(): number;
  show(scene: Scene): void;
  showStart(): void;
}
