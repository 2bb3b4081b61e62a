import { posix } from "node:path";
import { foldName } from "../base/module-paths.js";
import { parseSourceName } from "./file-names.js";
import { OTHER_ARCHIVE } from "./unpack.js";
import { isZipName } from "./zip.js";

/** Whether a file that belongs to nobody is an archive, or code named after a graded file. */
export function mayBeWork(path: string, modules: readonly string[]): boolean {
  if (isZipName(path) || OTHER_ARCHIVE.test(path)) return true;
  const stem = foldName(parseSourceName(path)?.stem ?? "");
  return modules.some((module) => stem.includes(foldName(posix.parse(module).name)));
}
