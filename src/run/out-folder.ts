import { isAbsolute, relative, sep } from "node:path";
import { UserError } from "../errors.js";

export function requireOutsideSource(folder: string, source: string): void {
  const path = relative(source, folder);
  const [top = ""] = path.split(sep);
  // Intake passes over our default folder and those whose names begin with a dot.
  if (isAbsolute(path) || top === "gradebox-out" || top.startsWith(".")) return;
  throw new UserError(
    `${folder} is inside ${source}, where it would be taken for a student's work. Choose another with --out.`,
  );
}
