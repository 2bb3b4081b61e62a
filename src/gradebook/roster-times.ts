// Only `grade` takes times from the roster, so other commands must say when they have been edited.
import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { UserError } from "../errors.js";
import { hashOfTimes, readRoster } from "../intake/roster/roster.js";
import { general } from "./attention-lists.js";
import type { Attention, StoredClass } from "./types.js";

export async function editedTimes(folder: string, stored: StoredClass): Promise<Attention[]> {
  if (stored.roster === undefined || stored.rosterTimes === undefined) return [];
  const path = relative(".", resolve(folder, stored.roster));
  // Marks do not need the roster, and a marker's copy of the folder has none.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  const tell = (text: string): Attention[] => [
    general("The roster has changed since grading", [text]),
  ];
  try {
    if (hashOfTimes(await readRoster(path, stored.students)) === stored.rosterTimes) return [];
    return tell(`The times in ${path} count only once you run gradebox grade again.`);
  } catch (error) {
    if (error instanceof UserError) return tell(error.message);
    throw error;
  }
}
