// The files of one load. They live in the guest's heap, and go when the load ends.
import {
  currentTime,
  dataFiles,
  keyTo,
  notice,
  offerFiles,
  projectRoot,
  readData,
  readDataText,
  workingFolder,
} from "gradebox:runtime";
import path from "node:path";
import { load } from "../lazy.js";
import { fileError, type Call } from "./errors.js";

/** What a program may add to the data files. Text counts by its characters. */
const MAX_MEGABYTES = 16;
const MAX_ENTRIES = 10_000;
const MAX_PATH = 1_024;
const FULL = ` (the sandbox holds ${MAX_MEGABYTES} MB in 10,000 files)`;

let freeBytes = MAX_MEGABYTES * 2 ** 20;
let freeEntries = MAX_ENTRIES;

export type Content = string | Buffer;

export class File {
  modified = currentTime();
  /** Text stays text until its bytes are asked for, as converting it is slow here. */
  #content: Content;
  #length: number;

  /** The data file that it stands for, until that is first needed. */
  #unfetched: string | undefined;

  constructor(
    content: Content = "",
    readonly dataFile?: string,
  ) {
    this.#unfetched = dataFile;
    this.#content = content;
    this.#length = content.length;
  }

  /** Not a copy. */
  get bytes(): Buffer {
    if (this.#unfetched !== undefined) {
      this.#content = load("node:buffer").Buffer.from(readData(this.#unfetched), "base64");
      this.#length = this.#content.length;
      this.#unfetched = undefined;
    }
    if (typeof this.#content === "string") {
      this.#content = load("node:buffer").Buffer.from(this.#content);
      freeBytes -= this.#content.length - this.#length;
      this.#length = this.#content.length;
    }
    return this.#content.subarray(0, this.#length);
  }

  get text(): string {
    if (this.#unfetched !== undefined) return readDataText(this.#unfetched);
    return typeof this.#content === "string" ? this.#content : this.bytes.toString();
  }

  #claim(length: number): void {
    if (length - this.#length > Math.max(freeBytes, 0))
      throw fileError("ENOSPC", { syscall: "write" }, FULL);
    freeBytes -= length - this.#length;
    this.#length = length;
    this.modified = currentTime();
  }

  resize(length: number): void {
    if (length === 0) {
      this.#claim(0);
      this.#content = "";
      this.#unfetched = undefined;
      return;
    }
    const before = this.bytes;
    this.#claim(length);
    if (length <= this.#content.length)
      return void (this.#content as Buffer).fill(0, length, Math.max(length, before.length));
    // Spare room keeps many small appends from copying the whole file each time.
    this.#content = load("node:buffer").Buffer.alloc(Math.ceil(length * 1.25));
    this.#content.set(before);
  }

  append(content: Content): void {
    const isText = typeof this.#content === "string" && this.#unfetched === undefined;
    if (typeof content !== "string" || !isText) return this.write(content, this.bytes.length);
    this.#claim(this.#length + content.length);
    this.#content = `${this.#content}${content}`;
  }

  write(content: Content, position: number): void {
    const bytes = typeof content === "string" ? load("node:buffer").Buffer.from(content) : content;
    this.resize(Math.max(this.bytes.length, position + bytes.length));
    this.bytes.set(bytes, position);
  }
}

export class Folder {
  modified = currentTime();
  readonly entries = new Map<string, Entry>();
}

export type Entry = File | Folder;

/** Where a path leads: the folder that holds it, its name there, and what has that name. */
export interface Place {
  folder: Folder;
  name: string;
  entry: Entry | undefined;
}

const root = new Folder();

/** A backslash parts folders too, as it did for a student who works on Windows. */
export function absolute(file: string): string {
  return path.resolve(workingFolder(), file.replaceAll("\\", "/"));
}

/** `isNew` says that the path is to be made, so that only its folder need be there. */
export function locate(file: string, call: Call, isNew = false): Place {
  if (file === "") throw fileError("ENOENT", call);
  if (file.length > MAX_PATH) throw fileError("ENAMETOOLONG", call);
  const place: Place = { folder: root, name: "", entry: root };
  const whole = absolute(file);
  for (const name of whole.split("/")) {
    if (name === "") continue;
    if (!place.entry) notice(isNew ? "folder" : "file", isNew ? path.dirname(whole) : whole);
    if (!(place.entry instanceof Folder)) throw fileError(place.entry ? "ENOTDIR" : "ENOENT", call);
    Object.assign(place, { folder: place.entry, name, entry: place.entry.entries.get(name) });
  }
  if (!place.entry && !isNew) notice("file", whole);
  return place;
}

/** Throws if the entry is or holds a file that is closed to the running code. Gives that file's key. */
export function claim(entry: Entry | undefined, call: Call): number {
  if (entry instanceof Folder) for (const inner of entry.entries.values()) claim(inner, call);
  const key = entry instanceof File && entry.dataFile !== undefined ? keyTo(entry.dataFile) : 0;
  if (key === undefined) throw fileError("EACCES", call, " (it is for the tests alone)");
  return key;
}

export function find(call: Call & { path: string }): Place & { entry: Entry } {
  const place = locate(call.path, call);
  if (!place.entry) throw fileError("ENOENT", call);
  if (place.entry instanceof File && place.entry.dataFile) notice("look", place.entry.dataFile);
  return place as Place & { entry: Entry };
}

export function create<Made extends Entry>({ folder, name }: Place, entry: Made, call: Call): Made {
  if (freeEntries <= 0) throw fileError("ENOSPC", call, FULL);
  freeEntries--;
  folder.entries.set(name, entry);
  return entry;
}

function release(entry: Entry): void {
  freeEntries++;
  if (entry instanceof Folder) entry.entries.forEach(release);
  else entry.resize(0);
}

export function remove({ folder, name, entry }: Place, call: Call): void {
  claim(entry, call);
  if (folder.entries.delete(name)) release(entry!);
}

function foldersTo(names: string[]): Folder {
  let folder = root;
  for (const name of names) {
    if (name === "") continue;
    if (!folder.entries.has(name)) folder.entries.set(name, new Folder());
    folder = folder.entries.get(name) as Folder;
  }
  return folder;
}

for (const folder of ["/tmp", "/home/student", projectRoot]) foldersTo(folder.split("/"));
for (const file of dataFiles()) {
  const names = `${projectRoot}/${file}`.split("/");
  const name = names.pop()!;
  const folder = foldersTo(names);
  if (name !== "") folder.entries.set(name, new File("", file));
}

offerFiles((file) => {
  let entry: Entry | undefined = root;
  for (const name of file.split("/").slice(1))
    entry = entry instanceof Folder ? entry.entries.get(name) : undefined;
  return entry instanceof File ? entry.text : undefined;
});
