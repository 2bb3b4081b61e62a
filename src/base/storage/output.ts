// A mistyped flag must not cost anyone a file. So a path that the user names is checked before the
// work starts, and what is there is replaced only by another of its kind.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { writeAtomically } from "./atomic.js";
import { WriteError } from "./write-error.js";

const OPENING_BYTES = 1024;

const KINDS = {
  page: {
    name: "a page that Gradebox wrote",
    opening: /^<!doctype html>[^]*"Content-Security-Policy" content="default-src &#39;none&#39;/,
  },
  junit: { name: "a JUnit report", opening: /^\s*(<\?xml[^>]*>\s*)?<testsuites?\b/ },
  savedGame: { name: "a saved game", opening: /^\s*\{\s*"formatV/ },
};

export type OutputKind = keyof typeof KINDS;

/** Refuses a path that cannot be written, or that holds a file of another kind. */
export function requireOutputFile(path: string, kind: OutputKind): void {
  // A graded folder would read such a file as the decisions of an earlier release.
  if (/^decisions.*\.json$/i.test(basename(path))) {
    throw new UserError(`Gradebox keeps decisions under the name of ${path}. Choose another name.`);
  }
  if (!existsSync(path)) return requireWritableFolder(dirname(path), path);
  const found = statSync(path);
  if (found.isDirectory()) throw new UserError(`${path} is a folder. Give the name of a file.`);
  if (!found.isFile() || found.size === 0 || isOfKind(path, kind)) return;
  throw new UserError(
    `${path} is not ${KINDS[kind].name}, so it was left as it is. Choose another name, or move it.`,
  );
}

/** Writes to a path that the user named. It checks again, as the run may have put a file there. */
export function writeOutput(path: string, kind: OutputKind, content: string): void {
  requireOutputFile(path, kind);
  writeAtomically(path, content);
}

/** What a command leaves in its `--out` folder. */
export interface FolderContents {
  page?: string;
  /** Files whose content does not show who wrote them. */
  others?: string[];
  /** Any of these, or the page, shows that the command has used the folder, and so owns the others. */
  signs?: string[];
}

/** Refuses an `--out` that cannot be written, or where a file of the user's own would be replaced. */
export function requireOutputFolder(
  folder: string,
  { page, others = [], signs = [] }: FolderContents,
): void {
  requireWritableFolder(folder, folder);
  const has = (name: string): boolean => existsSync(join(folder, name));
  const hasPage = page !== undefined && has(page);
  const ownsOthers = hasPage || signs.some(has);
  const foreign =
    hasPage && !isOfKind(join(folder, page), "page") ? page : !ownsOthers && others.find(has);
  if (!foreign) return;
  throw new UserError(
    `${join(folder, foreign)} was not written by this command, which would replace it. Move it, or choose another folder with --out.`,
  );
}

function requireWritableFolder(folder: string, purpose: string): void {
  try {
    let nearest = resolve(folder);
    while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
    if (!statSync(nearest).isDirectory()) throw Object.assign(new Error(), { code: "ENOTDIR" });
    accessSync(nearest, constants.W_OK);
  } catch (error) {
    throw new WriteError(purpose, error);
  }
}

export function isOfKind(path: string, kind: OutputKind): boolean {
  if (!statSync(path).isFile()) return false;
  const opening = Buffer.alloc(OPENING_BYTES);
  const file = openSync(path, "r");
  try {
    const length = readSync(file, opening);
    return length === 0 || KINDS[kind].opening.test(opening.toString("utf8", 0, length));
  } finally {
    closeSync(file);
  }
}
