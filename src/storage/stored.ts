import { existsSync, readFileSync } from "node:fs";
import { UserError } from "../errors.js";
import { writeAtomically, type WriteOptions } from "./atomic.js";

const FORMAT_VERSION = 1;

/** A stored file that is there but cannot be understood. */
export class DamagedFileError extends UserError {
  constructor(path: string) {
    super(`${path} is damaged. Restore it from a backup, or delete it and run the command again.`);
  }
}

export function writeStored(path: string, data: object, options?: WriteOptions): void {
  const document = { formatVersion: FORMAT_VERSION, ...data };
  writeAtomically(path, `${JSON.stringify(document, null, 1)}\n`, options);
}

/** What `writeStored` wrote, or undefined when there is no such file. */
export function readStored<Data extends object>(path: string): Data | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, "utf8");
  let document: { formatVersion?: unknown } | null;
  try {
    document = JSON.parse(text);
  } catch {
    throw new DamagedFileError(path);
  }
  const { formatVersion, ...data } = document ?? {};
  if (typeof formatVersion !== "number") throw new DamagedFileError(path);
  if (formatVersion > FORMAT_VERSION) {
    throw new UserError(
      `${path} was written by a newer Gradebox (format ${formatVersion}). Update Gradebox to read it.`,
    );
  }
  return data as Data;
}
