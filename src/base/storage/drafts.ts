// A file is written as a draft beside its place, which a killed run leaves behind.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

/** The dot keeps a draft from being read as a student's or an assignment's file. */
const DRAFT = /^\.gradebox-draft-[0-9a-f]{12}$/;

const swept = new Set<string>();

/** A path for a new draft in `folder`. A process's first draft there removes all earlier ones. */
export function newDraftIn(folder: string): string {
  if (!swept.has(resolve(folder))) removeDrafts(folder);
  swept.add(resolve(folder));
  return join(folder, `.gradebox-draft-${randomBytes(6).toString("hex")}`);
}

/** A live run's draft may be among these. Its writer notices, and writes it again. */
export function removeDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((each) => DRAFT.test(each)))
      rmSync(join(folder, name), { force: true });
  } catch {
    // The folder is absent or cannot be listed, or the draft is another user's or is held open.
  }
}
