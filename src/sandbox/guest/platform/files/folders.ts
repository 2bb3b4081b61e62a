// Names and folders. Each function is the `…Sync` form of its name.
import { notice, programArguments, random } from "gradebox:runtime";
import path from "node:path";
import { nodeError } from "../errors.js";
import { optionsOf, pathOf } from "./arguments.js";
import { contents } from "./contents.js";
import { absolute, claim, create, find, Folder, locate, remove, type Entry } from "./disk.js";
import { fileError } from "./errors.js";
import { Dirent, Stats } from "./stats.js";

export function exists(given: unknown): boolean {
  try {
    return Boolean(find({ syscall: "access", path: pathOf(given) }));
  } catch {
    return false;
  }
}

function stat(syscall: string, given: unknown, rest: unknown): Stats | undefined {
  if (optionsOf(rest).throwIfNoEntry === false && !exists(given)) return undefined;
  return new Stats(find({ syscall, path: pathOf(given) }).entry);
}

/** Returns the first folder that it made, when it was asked to make the parents too. */
function mkdir(given: unknown, rest?: unknown): string | undefined {
  const call = { syscall: "mkdir", path: pathOf(given) };
  const { recursive } = optionsOf(rest);
  const parent = path.dirname(call.path);
  const first = recursive && !exists(parent) ? mkdir(parent, rest) : undefined;
  const place = locate(call.path, call, true);
  if (recursive && place.entry instanceof Folder) return first;
  if (place.entry) throw fileError("EEXIST", call);
  create(place, new Folder(), call);
  return recursive ? (first ?? absolute(call.path)) : undefined;
}

function readdir(given: unknown, rest?: unknown): (string | Dirent)[] {
  const call = { syscall: "scandir", path: pathOf(given) };
  const { withFileTypes, recursive } = optionsOf(rest);
  notice("folder", absolute(call.path));
  const top = find(call).entry;
  if (!(top instanceof Folder)) throw fileError("ENOTDIR", call);
  const found: (string | Dirent)[] = [];
  const folders: [string, Folder][] = [["", top]];
  for (const [within, { entries }] of folders) {
    for (const name of [...entries.keys()].sort()) {
      const [entry, relative] = [entries.get(name)!, path.join(within, name)];
      const parent = within ? path.join(call.path, within) : call.path;
      found.push(withFileTypes ? new Dirent(entry, name, parent) : relative);
      if (recursive && entry instanceof Folder) folders.push([relative, entry]);
    }
  }
  return found;
}

function isInside(inner: string, outer: string): boolean {
  return absolute(inner).startsWith(path.join(absolute(outer), "/"));
}

function rename(from: unknown, to: unknown): void {
  const call = { syscall: "rename", path: pathOf(from), dest: pathOf(to) };
  const [source, target] = [find(call), locate(call.dest, call, true)];
  if (source.entry === target.entry) return;
  if (isInside(call.dest, call.path)) throw fileError("EINVAL", call);
  const movesFolder = source.entry instanceof Folder;
  if (target.entry && movesFolder !== target.entry instanceof Folder) {
    throw fileError(movesFolder ? "ENOTDIR" : "EISDIR", call);
  }
  if (isFilled(target.entry)) throw fileError("ENOTEMPTY", call);
  claim(source.entry, call);
  remove(target, call);
  source.folder.entries.delete(source.name);
  target.folder.entries.set(target.name, source.entry);
}

function isFilled(entry: Entry | undefined): boolean {
  return entry instanceof Folder && entry.entries.size > 0;
}

function refuseFolder(file: string): never {
  throw nodeError(Error, "ERR_FS_EISDIR", `Path is a directory: ${file}`);
}

function cp(from: unknown, to: unknown, rest?: unknown): void {
  const call = { syscall: "lstat", path: pathOf(from) };
  const [{ entry }, target] = [find(call), pathOf(to)];
  if (isInside(target, call.path))
    throw fileError("EINVAL", { ...call, syscall: "cp", dest: target });
  if (entry instanceof Folder && !optionsOf(rest).recursive) refuseFolder(call.path);
  mkdir(entry instanceof Folder ? target : path.dirname(target), { recursive: true });
  if (!(entry instanceof Folder)) return contents.copyFile(from, to);
  for (const name of entry.entries.keys())
    cp(path.join(call.path, name), path.join(target, name), rest);
}

export const folders = {
  mkdir,
  readdir,
  rename,
  cp,
  stat: (given: unknown, rest?: unknown) => stat("stat", given, rest),
  lstat: (given: unknown, rest?: unknown) => stat("lstat", given, rest),
  access: (given: unknown) => void find({ syscall: "access", path: pathOf(given) }),

  realpath(given: unknown): string {
    // Code is not among the files, but the usual guard around a demo asks for this path.
    if (given !== programArguments()[0]) find({ syscall: "lstat", path: pathOf(given) });
    return absolute(pathOf(given));
  },

  mkdtemp(prefix: unknown): string {
    const name =
      pathOf(prefix) +
      Math.floor(random() * 36 ** 6)
        .toString(36)
        .padStart(6, "0");
    mkdir(name);
    return name;
  },

  unlink(given: unknown): void {
    const call = { syscall: "unlink", path: pathOf(given) };
    const place = find(call);
    if (place.entry instanceof Folder) throw fileError("EISDIR", call);
    remove(place, call);
  },

  rmdir(given: unknown, rest?: unknown): void {
    const call = { syscall: "rmdir", path: pathOf(given) };
    const place = find(call);
    if (!(place.entry instanceof Folder)) throw fileError("ENOTDIR", call);
    if (isFilled(place.entry) && !optionsOf(rest).recursive) throw fileError("ENOTEMPTY", call);
    remove(place, call);
  },

  rm(given: unknown, rest?: unknown): void {
    const { force, recursive } = optionsOf(rest);
    if (force && !exists(given)) return;
    const call = { syscall: "lstat", path: pathOf(given) };
    const place = find(call);
    if (place.entry instanceof Folder && !recursive) refuseFolder(call.path);
    remove(place, call);
  },
};
