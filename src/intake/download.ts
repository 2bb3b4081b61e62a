import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UserError } from "../base/errors.js";
import type { ExpectedFiles } from "../base/sources.js";
import { courseSystemOf, isBundle, isOneSubmission, looksLikeClass } from "./layouts/detect.js";
import { LIMITS } from "./limits.js";
import { diskFolder, isFolder, UnreadableError, type Item } from "./tree.js";
import { OTHER_ARCHIVE } from "./unpack.js";
import { isZipName, openZip, type Zip } from "./zip.js";

const MOST_WRAPPERS = 4;

/** The level of a folder or zip at which students' work lies. */
export interface Download {
  /** The folder's or zip's name, without its extension. */
  name: string;
  items: Item[];
  /** Files that lay beside the wrappers on the way down. */
  passed: string[];
  close(): void;
}

export async function openDownload(path: string, wanted: ExpectedFiles): Promise<Download> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder or zip ${path}.`);
  if (found.isDirectory()) {
    const folder = diskFolder(resolve(path), true);
    const items = folder.children();
    const level = (await findDownloadIn(path, items, wanted)) ?? {
      ...unwrap(items, wanted),
      close: () => {},
    };
    return { name: folder.name, ...level };
  }
  if (OTHER_ARCHIVE.test(path) || /\.([cm]?[jt]s|csv|xlsx)$/i.test(path)) {
    throw new UserError(
      `${path} is neither a folder nor a zip. Give the folder or zip that holds the submissions.`,
    );
  }
  const zip = await openZip(path, basename(path), LIMITS.classEntries);
  const name = basename(path).replace(/\.zip$/i, "");
  // Zipping a folder puts that folder at the top, under the zip's own name.
  const [only, ...others] = zip.items;
  const isOwnFolder = only?.name === name && isFolder(only) && others.length === 0;
  return { name, ...unwrap(isOwnFolder ? only.children() : zip.items, wanted), close: zip.close };
}

/** The only folder or zip at a level that is not itself a class or a submission. */
function loneBundle(items: Item[], wanted: ExpectedFiles): Item | undefined {
  const bundles = items.filter(isBundle);
  return bundles.length === 1 && !courseSystemOf(items) && !isOneSubmission(items, wanted)
    ? bundles[0]
    : undefined;
}

function namesBeside(item: Item, items: Item[]): string[] {
  return items.filter((other) => other !== item).map(({ name }) => name);
}

/** Goes down through lone folders if a class lies below. Otherwise the lone folder is a student. */
function unwrap(top: Item[], wanted: ExpectedFiles): Pick<Download, "items" | "passed"> {
  let items = top;
  const passed: string[] = [];
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const wrapper = loneBundle(items, wanted);
    if (!wrapper || !isFolder(wrapper)) break;
    passed.push(...namesBeside(wrapper, items));
    items = wrapper.children();
    if (looksLikeClass(items, wanted)) return { items, passed };
  }
  return { items: top, passed: [] };
}

/** A folder whose one zip is the whole class stands for that zip. */
async function findDownloadIn(
  dir: string,
  items: Item[],
  wanted: ExpectedFiles,
): Promise<Omit<Download, "name"> | undefined> {
  const lone = loneBundle(items, wanted);
  if (!lone || isFolder(lone) || !isZipName(lone.name) || lone.size === 0) return undefined;
  let zip: Zip;
  try {
    zip = await openZip(join(dir, lone.name), lone.name, LIMITS.classEntries);
  } catch (error) {
    // It is then taken for a student's, and reported as theirs.
    if (error instanceof UnreadableError) return undefined;
    throw error;
  }
  const inner = unwrap(zip.items, wanted);
  if (looksLikeClass(inner.items, wanted)) {
    return {
      items: inner.items,
      passed: [...namesBeside(lone, items), ...inner.passed],
      close: zip.close,
    };
  }
  zip.close();
  return undefined;
}
