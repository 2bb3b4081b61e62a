import { requireOutputFile } from "./output.js";
import { firstFormat, readStored, writeStored } from "./stored.js";

/** The fields are the game's own, so the game checks them. */
const SAVED_GAME = firstFormat<object>(() => true);

export function saveGame(file: string, data: object): void {
  requireOutputFile(file, "savedGame");
  writeStored(file, SAVED_GAME, data);
}

export function loadGame(file: string): object | undefined {
  return readStored(file, SAVED_GAME);
}
