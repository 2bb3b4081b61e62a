import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { packagedId } from "../assignment/locate.js";
import { UserError } from "../errors.js";
import { distPath, packageRoot } from "../installation.js";
import { COMPILER_OPTIONS } from "../publish/kit-editor.js";
import { asJson } from "../publish/runtime.js";
import { contentsOf, writeFolder } from "../publish/write.js";
import { requireOutputFolder } from "../storage/output.js";

/** An editor finds a local install by itself, and must be told where any other is. */
function typePaths(folder: string): object {
  const places = createRequire(resolve(folder, "grader.ts")).resolve.paths("gradebox") ?? [];
  const isLocal = places.some(
    (place) =>
      resolve(folder).startsWith(resolve(place, "..")) && existsSync(join(place, "gradebox")),
  );
  return isLocal ? {} : { gradebox: [distPath("types", "index.d.ts")] };
}

/** Returns the id that the folder gives the assignment. */
export function requireNewFolder(folder: string): string {
  const id = basename(resolve(folder));
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(id)) {
    throw new UserError(
      `"${id}" cannot be an id. Use letters, digits and hyphens, such as "linked-list".`,
    );
  }
  if (packagedId(id)) throw new UserError(`"${id}" is a built-in assignment. Choose another id.`);
  requireOutputFolder(folder, {});
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new UserError(`${folder} is not empty, and was left as it is. Choose another id.`);
  }
  return id;
}

export function editorSettings(folder: string, include: string[], aliases?: object): string {
  const paths = { ...aliases, ...typePaths(folder) };
  const compilerOptions = {
    ...COMPILER_OPTIONS,
    skipLibCheck: true,
    rootDirs: ["starter", "solution"],
    ...(Object.keys(paths).length > 0 && { paths }),
  };
  // A kit has the test runner's types, and an assignment's folder may not.
  return asJson({ compilerOptions, include, exclude: ["starter/**/*.test.ts"] });
}

export function newAssignment(folder: string): { folder: string; guide: string } {
  requireNewFolder(folder);
  writeFolder(folder, {
    ...contentsOf(join(packageRoot, "docs", "template")),
    "tsconfig.json": editorSettings(folder, ["*.ts", "starter", "solution", "adapters", "players"]),
  });
  return { folder, guide: join(packageRoot, "docs", "authoring.md") };
}
