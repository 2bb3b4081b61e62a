// Reading and writing, by path or by descriptor. Each function is the `…Sync` form of its name.
import { missingMessage, print, printError, takeStdin } from "gradebox:runtime";
import { nodeError } from "../errors.js";
import { load } from "../lazy.js";
import { contentOf, isUtf8, optionsOf, pathOf } from "./arguments.js";
import { claim, create, File, Folder, locate, type Content } from "./disk.js";
import { fileError, type Call } from "./errors.js";
import { Stats } from "./stats.js";

interface Opened {
  file: File;
  flags: string;
  position: number;
  /** What its descriptor starts from, if it is closed to other code. */
  key?: number;
}

const MAX_OPEN = 1_024;
const DEVICES = new Map([
  ["/dev/stdin", 0],
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);
const opened = new Map<number, Opened>();
/** Lower numbers are the standard streams. */
const FIRST_DESCRIPTOR = 3;

function openFile(path: string, flags: string, call: Call = { syscall: "open", path }): Opened {
  if (typeof flags === "number")
    throw new Error(missingMessage("numeric flags for files", 'Use a string, such as "r" or "w".'));
  if (!/^(rs?|[wa][xs]?)\+?$/.test(flags)) {
    throw nodeError(
      TypeError,
      "ERR_INVALID_ARG_VALUE",
      `The argument 'flags' is invalid. Received '${flags}'`,
    );
  }
  if (path === "/dev/null") return { file: new File(), flags, position: 0 };
  const place = locate(path, call, flags[0] !== "r");
  if (place.entry && flags.includes("x")) throw fileError("EEXIST", call);
  if (place.entry instanceof Folder)
    throw fileError("EISDIR", flags === "r" ? { syscall: "read" } : call);
  if (!place.entry && flags[0] === "r") throw fileError("ENOENT", call);
  const key = claim(place.entry, call);
  const file = place.entry ?? create(place, new File(), call);
  if (flags[0] === "w") file.resize(0);
  return { file, flags, position: 0, key };
}

function byDescriptor(descriptor: number, syscall: string): Opened {
  if (descriptor === 0 && !opened.has(0))
    opened.set(0, { file: new File(takeStdin()), flags: "r", position: 0 });
  const open = opened.get(descriptor);
  const isRefused =
    open && !open.flags.includes("+") && syscall === (open.flags[0] === "r" ? "write" : "read");
  if (!open || isRefused) throw fileError("EBADF", { syscall });
  return open;
}

/** A descriptor for the standard streams and for open files, and otherwise a path. */
function targetOf(given: unknown): string | number {
  if (typeof given === "number") return given;
  const path = pathOf(given);
  return DEVICES.get(path) ?? path;
}

function put(target: Opened | number, content: Content, position?: unknown): void {
  if (target === 1 || target === 2) return (target === 1 ? print : printError)(content.toString());
  const open = typeof target === "number" ? byDescriptor(target, "write") : target;
  if (open.flags[0] === "a") return open.file.append(content);
  if (typeof position === "number" && position >= 0) return open.file.write(content, position);
  open.file.write(content, open.position);
  open.position += load("node:buffer").Buffer.byteLength(content);
}

function writeWhole(given: unknown, data: unknown, rest: unknown, defaultFlag: string): void {
  const { encoding, flag = defaultFlag } = optionsOf(rest);
  const [target, content] = [targetOf(given), contentOf(data, encoding)];
  if (typeof target === "number") return put(target, content);
  const open = openFile(target, flag);
  if (flag[0] === "r") put(open, content);
  else open.file.append(content);
}

export const contents = {
  readFile(given: unknown, rest?: unknown): Content {
    const { encoding, flag = "r" } = optionsOf(rest);
    const target = targetOf(given);
    const open = typeof target === "number" ? byDescriptor(target, "read") : openFile(target, flag);
    const { file, position } = open;
    open.position = Infinity;
    if (position === 0 && encoding && isUtf8(encoding)) return file.text;
    const bytes = load("node:buffer").Buffer.from(file.bytes.subarray(position));
    return encoding ? bytes.toString(encoding) : bytes;
  },

  writeFile: (given: unknown, data: unknown, rest?: unknown) => writeWhole(given, data, rest, "w"),
  appendFile: (given: unknown, data: unknown, rest?: unknown) => writeWhole(given, data, rest, "a"),

  copyFile(from: unknown, to: unknown, mode?: number): void {
    const call = { syscall: "copyfile", path: pathOf(from), dest: pathOf(to) };
    const { bytes } = openFile(call.path, "r", call).file;
    openFile(call.dest, mode === 1 ? "wx" : "w", call).file.append(bytes);
  },

  truncate: (given: unknown, length = 0) => openFile(pathOf(given), "r+").file.resize(length),

  open(given: unknown, flags = "r"): number {
    const target = targetOf(given);
    if (typeof target === "number") return target;
    if (opened.size >= MAX_OPEN) throw fileError("EMFILE", { syscall: "open", path: target });
    const open = openFile(target, flags);
    let descriptor = FIRST_DESCRIPTOR + (open.key ?? 0);
    while (opened.has(descriptor)) descriptor++;
    opened.set(descriptor, open);
    return descriptor;
  },

  close(descriptor: number): void {
    if (descriptor >= FIRST_DESCRIPTOR && !opened.delete(descriptor))
      throw fileError("EBADF", { syscall: "close" });
  },

  read(descriptor: number, into: Uint8Array, ...rest: unknown[]): number {
    const [start, count, from] = rest;
    const given =
      typeof start === "object" ? start : { offset: start, length: count, position: from };
    const {
      offset = 0,
      length = into.length - offset,
      position,
    } = (given ?? {}) as Record<string, number | undefined>;
    const open = byDescriptor(descriptor, "read");
    const isPlaced = typeof position === "number" && position >= 0;
    const first = isPlaced ? position : open.position;
    const bytes = open.file.bytes.subarray(first, first + length);
    into.set(bytes, offset);
    if (!isPlaced) open.position += bytes.length;
    return bytes.length;
  },

  write(descriptor: number, data: unknown, ...rest: unknown[]): number {
    if (typeof data === "string") {
      const content = contentOf(data, rest[1] as BufferEncoding);
      put(descriptor, content, rest[0]);
      return load("node:buffer").Buffer.byteLength(content);
    }
    const [offset = 0, length = Infinity, position] = rest as (number | undefined)[];
    const bytes = (contentOf(data) as Buffer).subarray(offset, offset + length);
    put(descriptor, bytes, position);
    return bytes.length;
  },

  fstat: (descriptor: number) => new Stats(byDescriptor(descriptor, "fstat").file),
  ftruncate: (descriptor: number, length = 0) =>
    byDescriptor(descriptor, "write").file.resize(length),
  fsync: (descriptor: number) => void byDescriptor(descriptor, "fsync"),
};
