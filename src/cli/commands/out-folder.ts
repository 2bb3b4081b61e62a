import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UserError } from "../../base/errors.js";

export function requireOutsideSource(folder: string, source: string): void {
  const path = relative(realPlace(source), realPlace(folder));
  const [top = ""] = path.split(sep);
  // Intake passes over our default folder and those whose names begin with a dot.
  if (isAbsolute(path) || top === "gradebox-out" || top.startsWith(".")) return;
  throw new UserError(
    `${folder} is inside ${source}, where it would be taken for a student's work. Choose another with --out.`,
  );
}

/** Where a path leads through any symbolic links, even if its last folders are yet to be made. */
function realPlace(path: string): string {
  const [whole, parent] = [resolve(path), dirname(resolve(path))];
  if (existsSync(whole)) return realpathSync(whole);
  return parent === whole ? whole : join(realPlace(parent), basename(whole));
}
