import { existsSync, readFileSync } from "node:fs";
import { UserError } from "../errors.js";
import { writeAtomically, type WriteOptions } from "./atomic.js";

/** One kind of stored file. */
export interface StoredFormat<Data extends object> {
  /** The version that is written. Release 1 wrote version 1 of every kind. */
  version: number;
  /**
   * Checks the shape of a file of this or an earlier version, and returns it in this version's
   * shape. It throws, as a zod schema's `parse` does, or returns undefined, when the shape is wrong.
   */
  parse(fields: Record<string, unknown>, version: number): Data | undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether `value` is a list of objects that all pass `test`. */
export function isListOf(
  value: unknown,
  test: (item: Record<string, unknown>) => boolean,
): value is Record<string, unknown>[] {
  return Array.isArray(value) && value.every((item) => isRecord(item) && test(item));
}

/** A format whose only version is the first, and whose shape is right when `fits` says so. */
export function firstFormat<Data extends object>(
  fits: (fields: Record<string, unknown>) => boolean,
): StoredFormat<Data> {
  return { version: 1, parse: (fields) => (fits(fields) ? (fields as Data) : undefined) };
}

/** A stored file that is there but cannot be understood. */
export class DamagedFileError extends UserError {
  constructor(path: string) {
    super(
      `${path} is damaged. Restore it from a backup, or move it away and run the command again.`,
    );
  }
}

export function writeStored<Data extends object>(
  path: string,
  format: StoredFormat<Data>,
  data: Data,
  options?: WriteOptions,
): void {
  const document = { formatVersion: format.version, ...data };
  writeAtomically(path, `${JSON.stringify(document, null, 1)}\n`, options);
}

/** What `writeStored` wrote, or undefined when there is no such file. */
export function readStored<Data extends object>(
  path: string,
  format: StoredFormat<Data>,
): Data | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, "utf8");
  let data: Data | undefined;
  try {
    const { formatVersion, ...fields } = JSON.parse(text);
    if (Number.isInteger(formatVersion) && formatVersion > format.version) {
      throw new UserError(
        `${path} was written by a newer Gradebox (format ${formatVersion}). Update Gradebox to read it.`,
      );
    }
    if (Number.isInteger(formatVersion) && formatVersion >= 1) {
      data = format.parse(fields, formatVersion);
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
  }
  if (data === undefined) throw new DamagedFileError(path);
  return data;
}
