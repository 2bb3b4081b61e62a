import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, sep } from "node:path";
import { UserError } from "../base/errors.js";
import { decodeText } from "../base/text/decode.js";
import { isUnlisted } from "./clutter.js";
import { compareText } from "./file-names.js";
import { LIMITS } from "./limits.js";
import type { Entry } from "./types.js";

/** A file or folder, on disk or in a zip. */
export type Item = FileItem | FolderItem;

export interface FileItem extends Pick<Entry, "size" | "read" | "upload"> {
  name: string;
}

export interface FolderItem {
  name: string;
  /** Sorted by name, without clutter. */
  children(): Item[];
}

/** Damage that makes a whole submission doubtful. Its message is a full sentence. */
export class UnreadableError extends UserError {}

export function isFolder(item: Item): item is FolderItem {
  return "children" in item;
}

/** A link could lead to another student's work, or to any file of the instructor's. */
export function linkItem(name: string): FileItem {
  const refusal = "is a link or a special file. Hand in the file itself.";
  return { name, size: 0, read: () => Promise.reject(new UserError(refusal)) };
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** `ownLinks` follows links to folders at the top level, where only the instructor puts them. */
export function diskFolder(dir: string, ownLinks = false): FolderItem {
  return folderAt(Buffer.from(dir), basename(dir), ownLinks);
}

/** Paths are kept as bytes, since a name that came out of an old zip may not be UTF-8. */
function folderAt(dir: Buffer, name: string, ownLinks = false): FolderItem {
  function child({ raw, name }: { raw: Buffer; name: string }): Item {
    const path = Buffer.concat([dir, Buffer.from(sep), raw]);
    const found = lstatSync(path, { throwIfNoEntry: false });
    const target =
      ownLinks && found?.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : found;
    if (target?.isDirectory()) return folderAt(path, name);
    return found?.isFile() ? diskFile(path, name, found.size) : linkItem(name);
  }
  function children(): Item[] {
    try {
      return readdirSync(dir, "buffer")
        .map((raw) => ({ raw, name: isUtf8(raw) ? raw.toString() : decodeText(raw) }))
        .filter(({ name }) => !isUnlisted(name))
        .sort((a, b) => compareText(a.name, b.name))
        .map(child);
    } catch (error) {
      throw new UnreadableError(`The folder ${name} could not be opened (${codeOf(error)}).`);
    }
  }
  return { name, children };
}

function diskFile(path: Buffer, name: string, size: number): FileItem {
  async function read(): Promise<Buffer> {
    try {
      return readFileSync(path);
    } catch (error) {
      throw new UnreadableError(`${name} could not be read (${codeOf(error)}).`);
    }
  }
  return { name, size, read };
}

export interface Listing {
  entries: Entry[];
  /** What kept some files off the list, in full sentences. */
  faults: string[];
}

/** The files among and below some items, nearest first. */
export function listFiles(items: readonly Item[]): Listing {
  const listing: Listing = { entries: [], faults: [] };
  const queue = items.map((item) => ({ item, path: item.name }));
  for (const [seen, { item, path }] of queue.entries()) {
    if (seen === LIMITS.folderEntries) {
      listing.faults.push(
        `Only the nearest ${seen.toLocaleString("en-US")} files and folders were looked at.`,
      );
      break;
    }
    if (!isFolder(item)) {
      listing.entries.push({ path, size: item.size, upload: item.upload, read: item.read });
    } else if (queue.length <= LIMITS.folderEntries) {
      try {
        for (const child of item.children())
          queue.push({ item: child, path: `${path}/${child.name}` });
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error;
        listing.faults.push(error.message);
      }
    }
  }
  return listing;
}
