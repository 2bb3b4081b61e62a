import { statSync } from "node:fs";
import { relative, sep } from "node:path";
import { UserError } from "../base/errors.js";
import type { ExpectedFiles } from "../base/sources.js";
import { collectSources } from "./collect.js";
import { diskFolder, listFiles } from "./tree.js";
import { isTry } from "./tries.js";
import type { Collected } from "./types.js";

/** Reads one submission. `outputs` are files that the command itself writes, which are no work. */
export async function readFolder(
  dir: string,
  wanted: ExpectedFiles,
  outputs: string[] = [],
): Promise<Collected> {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${dir}.`);
  if (!found.isDirectory()) throw new UserError(`${dir} is a file. Give the folder that holds it.`);
  const { entries, faults } = listFiles(diskFolder(dir).children());
  const ours = new Set(outputs.map((file) => relative(dir, file).replaceAll(sep, "/")));
  const { sources, notes, edited, concerns } = await collectSources(
    entries.filter(({ path }) => !isTry(path, wanted) && !ours.has(path)),
    wanted,
  );
  const more = { ...(edited && { edited }), ...(wanted.project && { concerns }) };
  return { sources, notes: [...faults, ...notes], ...more };
}
