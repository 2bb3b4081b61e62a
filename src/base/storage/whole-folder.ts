// Makes a folder so that a failed or killed run leaves none of it that could pass for finished.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { makeFolder, renamePatiently, writeAtomically } from "./atomic.js";
import { requireOutputFolder } from "./output.js";
import { makeScratch, removeAbandoned } from "./scratch.js";
import { WriteError } from "./write-error.js";

const PREFIX = ".gradebox-new-";
/** Within the scratch folder: the draft, and the list of its names once they begin to move. */
const [DRAFT, MOVING] = ["draft", "moving.json"];

/**
 * Has `fill` write a draft, which then becomes `folder`. That must be absent or empty.
 * `sign` is the file by which readers know a finished folder, and so is the last to arrive.
 */
export async function makeWholeFolder<Result>(
  folder: string,
  sign: string,
  fill: (draft: string) => Result | Promise<Result>,
): Promise<Result> {
  requireOutputFolder(folder, {});
  // A folder that exists may be a link or a shell's current folder, so it is filled and not replaced.
  const isThere = existsSync(folder);
  const parent = dirname(resolve(folder));
  const home = isThere ? resolve(folder) : parent;
  for (const place of [parent, folder]) await removeAbandoned(place, PREFIX, undoMoves);
  if (isThere && readdirSync(folder).length > 0)
    throw new UserError(`${folder} is not empty, and was left as it is. Choose another name.`);
  makeFolder(home, folder);
  const scratch = await makeScratch(home, PREFIX);
  try {
    const draft = join(scratch.path, DRAFT);
    makeFolder(draft, folder);
    const result = await fill(draft);
    if (isThere) moveContents(scratch.path, folder, sign);
    else move(draft, folder);
    return result;
  } finally {
    undoMoves(scratch.path);
    scratch.remove();
  }
}

function moveContents(scratch: string, folder: string, sign: string): void {
  const names = [...readdirSync(join(scratch, DRAFT)).filter((name) => name !== sign), sign];
  writeAtomically(join(scratch, MOVING), JSON.stringify(names));
  for (const name of names) move(join(scratch, DRAFT, name), join(folder, name));
}

function move(from: string, to: string): void {
  try {
    renamePatiently(from, to);
  } catch (error) {
    throw new WriteError(to, error);
  }
}

/** Removes what has been moved out of the draft, unless that is all of it. */
function undoMoves(scratch: string): void {
  const [list, draft] = [join(scratch, MOVING), join(scratch, DRAFT)];
  const waiting = existsSync(list) && existsSync(draft) ? readdirSync(draft) : [];
  if (waiting.length === 0) return;
  const names = JSON.parse(readFileSync(list, "utf8")) as string[];
  const folder = dirname(scratch);
  for (const name of readdirSync(folder)) {
    if (names.includes(name) && !waiting.includes(name))
      rmSync(join(folder, name), { recursive: true });
  }
}
