// Which files are the students'.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { importedPath, moduleKey, pathsIn, withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { filesIn } from "../../base/storage/folders.js";
import { decodeText } from "../../base/text/decode.js";
import { parseSourceName } from "../../intake/file-names.js";
import { isTestFile } from "../../intake/test-files.js";

const TOOLING = /^(dist|build|coverage)\/|\.(config|setup)\.[cm]?[jt]s$|\.json$/i;

/**
 * The solution's source files other than tests and provided ones, for checks that name no file.
 * One that another imports is optional, as a student may split the work in another way.
 */
export function filesOfSolution(
  folder: string,
  { provided, aliases }: Pick<ExpectedFiles, "provided" | "aliases">,
): Required<Pick<ExpectedFiles, "files" | "optional">> {
  const paths = filesIn(folder).filter(
    (path) =>
      parseSourceName(path) &&
      !TOOLING.test(path) &&
      !isTestFile(path) &&
      !provided.includes(withoutExtension(path)),
  );
  if (paths.length === 0)
    throw new UserError(`${folder} has no source file, so students have nothing to hand in.`);
  const imported = new Set(
    paths.flatMap((path) =>
      [...pathsIn(decodeText(readFileSync(join(folder, path))), aliases)]
        .map((specifier) => moduleKey(importedPath(specifier, path, aliases)))
        .flatMap((key) => [key, posix.join(key, "index")]),
    ),
  );
  const modules = [...new Set(paths.map(withoutExtension))];
  const roots = modules.filter((module) => !imported.has(moduleKey(module)));
  const files = roots.length > 0 ? roots : modules.slice(0, 1);
  return { files, optional: modules.filter((module) => !files.includes(module)) };
}
