import { statSync } from "node:fs";
import { UserError } from "../base/errors.js";
import type { ExpectedFiles } from "../base/sources.js";
import { collectSources } from "./collect.js";
import { diskFolder, listFiles } from "./tree.js";
import { isTry } from "./tries.js";
import type { Collected } from "./types.js";

/** Reads one submission: its graded modules and the files that they import. */
export async function readFolder(dir: string, wanted: ExpectedFiles): Promise<Collected> {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${dir}.`);
  if (!found.isDirectory()) throw new UserError(`${dir} is a file. Give the folder that holds it.`);
  const { entries, faults } = listFiles(diskFolder(dir).children());
  const { sources, notes, edited } = await collectSources(
    entries.filter(({ path }) => !isTry(path, wanted)),
    wanted,
  );
  return { sources, notes: [...faults, ...notes], ...(edited && { edited }) };
}
