import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join, sep } from "node:path";

export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";

/** A relative folder on the path is passed over, as it could be one of a student's. */
export function findProgram(name: string, path = process.env.PATH ?? ""): string | undefined {
  return path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
}

/** A folder counts as being within itself. */
export function isWithin(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}
