import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { isPresent, presencesIn, startPresence } from "./presence.js";

/** A folder that only its user can open, and that is removed when the process ends at the latest. */
export interface Scratch {
  path: string;
  remove(): void;
}

export async function makeScratch(parent: string, prefix: string): Promise<Scratch> {
  const { name, end } = await startPresence(prefix);
  const path = join(parent, name);
  const discard = (): void => rmSync(path, { recursive: true, force: true });
  const stopWatching = onExit(discard);
  mkdirSync(path, { mode: 0o700 });
  function remove(): void {
    discard();
    stopWatching();
    end();
  }
  return { path, remove };
}

/** Removes the scratch folders that killed runs left in `parent`. `undo` sees each of them first. */
export async function removeAbandoned(
  parent: string,
  prefix: string,
  undo?: (scratch: string) => void,
): Promise<void> {
  try {
    for (const name of presencesIn(parent, prefix)) {
      if (await isPresent(name)) continue;
      undo?.(join(parent, name));
      rmSync(join(parent, name), { recursive: true, force: true });
    }
  } catch {
    // The parent is absent or cannot be listed, or the folder is another user's.
  }
}
