import { lstatSync, readdirSync, readFileSync, statSync, type Dirent } from "node:fs";
import { join, posix } from "node:path";
import { messageOf, UserError } from "../errors.js";
import { collectSources } from "./collect.js";
import { compareText, isClutter } from "./file-names.js";
import { LIMITS } from "./limits.js";
import type { Collected, Entry, Wanted } from "./types.js";

/** Reads one submission: its graded modules and the files that they import. */
export async function readFolder(dir: string, wanted: Wanted): Promise<Collected> {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${dir}.`);
  if (!found.isDirectory()) throw new UserError(`${dir} is a file. Give the folder that holds it.`);
  const listing = listFolder(dir);
  const { sources, notes } = await collectSources(listing.entries, wanted);
  return { sources, notes: [...listing.notes, ...notes] };
}

/** The files under a folder, nearest first, without clutter and without following links. */
export function listFolder(dir: string): { entries: Entry[]; notes: string[] } {
  const entries: Entry[] = [];
  const notes: string[] = [];
  const folders = ["."];
  for (const folder of folders) {
    let children: Dirent[] = [];
    try {
      children = listChildren(join(dir, folder));
    } catch (error) {
      if (folder === ".") throw error;
      notes.push(`The folder ${folder} could not be opened: ${messageOf(error)}`);
    }
    for (const child of children) {
      if (entries.length + folders.length > LIMITS.folderEntries) {
        const limit = LIMITS.folderEntries.toLocaleString("en-US");
        return {
          entries,
          notes: [...notes, `Looked at only the nearest ${limit} files and folders.`],
        };
      }
      const path = posix.join(folder, child.name);
      if (child.isDirectory()) folders.push(path);
      else entries.push(diskEntry(dir, path));
    }
  }
  return { entries, notes };
}

export function listChildren(dir: string): Dirent[] {
  return readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !isClutter(name))
    .sort((a, b) => compareText(a.name, b.name));
}

export function diskEntry(dir: string, path: string): Entry {
  const file = join(dir, path);
  const found = lstatSync(file, { throwIfNoEntry: false });
  const isLink = found?.isFile() === false;
  async function read(): Promise<Buffer> {
    // A link could lead to another student's work, or to any file of the instructor's.
    if (isLink) throw new UserError("is a link or a special file. Hand in the file itself.");
    try {
      return readFileSync(file);
    } catch (error) {
      throw new UserError(`could not be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  return { path, size: found?.size ?? 0, read };
}
