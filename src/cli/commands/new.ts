import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { distPath, packageRoot } from "../../base/installation.js";
import { contentsOf, writeFolder } from "../../base/storage/folders.js";
import { makeWholeFolder } from "../../base/storage/whole-folder.js";
import { packagedId } from "../../grading/assignment/locate.js";
import { asJson } from "../../publishing/export/runtime.js";
import { COMPILER_OPTIONS } from "../../publishing/kit/kit-editor.js";

/** An editor finds a local install by itself, and must be told where any other is. */
function typePaths(folder: string): object {
  const places = createRequire(resolve(folder, "grader.ts")).resolve.paths("gradebox") ?? [];
  const isLocal = places.some(
    (place) =>
      resolve(folder).startsWith(resolve(place, "..")) && existsSync(join(place, "gradebox")),
  );
  return isLocal ? {} : { gradebox: [distPath("types", "index.d.ts")] };
}

/** The id that a new assignment gets from its folder. */
export function requireId(folder: string): string {
  const id = basename(resolve(folder));
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(id)) {
    throw new UserError(
      `"${id}" cannot be an id. Use letters, digits and hyphens, such as "linked-list".`,
    );
  }
  if (packagedId(id)) throw new UserError(`"${id}" is a built-in assignment. Choose another id.`);
  return id;
}

export function editorSettings(folder: string, include: string[]): string {
  const paths = typePaths(folder);
  const compilerOptions = {
    ...COMPILER_OPTIONS,
    skipLibCheck: true,
    rootDirs: ["starter", "solution"],
    ...(Object.keys(paths).length > 0 && { paths }),
  };
  // A kit has the test runner's types, and an assignment's folder may not.
  return asJson({ compilerOptions, include, exclude: ["starter/**/*.test.ts"] });
}

export async function newAssignment(folder: string): Promise<{ folder: string; guide: string }> {
  requireId(folder);
  const include = ["*.ts", "starter", "solution", "adapters", "players"];
  await makeWholeFolder(folder, "grader.ts", (draft) =>
    writeFolder(draft, {
      ...contentsOf(join(packageRoot, "docs", "template")),
      "tsconfig.json": editorSettings(folder, include),
    }),
  );
  return { folder, guide: join(packageRoot, "docs", "guides", "write-checks.md") };
}
