import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";

/** A file of the student's project as the engine names it: by its path, without extension. */
export function moduleName(file: string): string {
  const name = withoutExtension(posix.normalize(file.replaceAll("\\", "/")));
  if (/^(\/|\.\.?(\/|$)|\w:)/.test(name) || name.endsWith("/")) {
    throw new Error(`Name "${file}" by its path within the student's project, as in "src/queue".`);
  }
  return name;
}
