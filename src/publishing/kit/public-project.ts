// What students may have of a project: its files, and a pack that names no others.
import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import type { Contents } from "../../base/storage/folders.js";
import { pathsOf, type SuiteMaterial } from "../../checks/suites/material.js";
import type { Folders } from "../../grading/assignment/locate.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";
import type { Pack } from "../../grading/assignment/types.js";
import { decoded, instructorsContents } from "../../grading/project/layout.js";
import { recipeOf } from "../../grading/shipping/recipe.js";
import { analysisIn } from "../../source/analysis/types.js";

/** A lockfile names every workspace, so a kit has only the recipe's. Yarn 1's names none. */
function isLockfile(path: string, content: string | Buffer): boolean {
  return (
    /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock)$/.test(path) &&
    !content.includes("# yarn lockfile v1")
  );
}

function suitesOf({ materials }: Pack): SuiteMaterial[] {
  return Object.values(materials).filter((each) => each.kind === "suite");
}

function only<Value>(all: Record<string, Value>, isKept: (key: string) => boolean): typeof all {
  return Object.fromEntries(Object.entries(all).filter(([key]) => isKept(key)));
}

/** `draft` has only the public checks, but still describes the whole of the project. */
export function publicProject(
  folders: Folders,
  full: Pack,
  draft: Pack,
): { files: Contents; pack: Pack } {
  const project = draft.project!;
  const secret = new Set(suitesOf(full).flatMap(pathsOf));
  const all: Contents = Object.assign(
    ProjectFiles.inFolders(folders.starter)
      .only((path) => !secret.has(path))
      .contents(),
    instructorsContents(draft),
    ...suitesOf(draft).map((suite) => instructorsContents(draft, suite)),
  );
  const files = only(all, (path) => !isLockfile(path, all[path]!));
  const isGiven = (path: string): boolean => Object.hasOwn(files, path);
  const recipe = recipeOf(full, isGiven);

  // The name of a module or an alias is no secret if the kit's own files speak of it.
  const text = [draft.grader.code, ...Object.entries(files).flat()].join("\n");
  const isSpokenOf = (name: string): boolean =>
    name.split("/").every((step) => step === "index" || text.includes(posix.parse(step).name));
  const needed = suitesOf(draft).flatMap((suite) => Object.values(suite.needs));
  const isKnown = (name: string): boolean => needed.flat().includes(name) || isSpokenOf(name);
  const modulesOf = <Wanted extends ExpectedFiles>(wanted: Wanted): Wanted => ({
    ...wanted,
    files: wanted.files.filter(isKnown),
    optional: wanted.optional?.filter(isKnown),
    extensions: wanted.extensions && only(wanted.extensions, isKnown),
  });
  const outline = modulesOf(draft.outline);
  const isStudents = (path: string): boolean =>
    isGiven(path) || outline.files.includes(withoutExtension(path));

  const prepared = structuredClone(draft.prepared);
  const analyses = Object.values(prepared).flatMap((one) => analysisIn(one) ?? []);
  for (const { project: settings, installed } of analyses) {
    if (installed) installed.settings = only(installed.settings, (path) => !secret.has(path));
    settings.wanted = modulesOf(settings.wanted);
    settings.solutionPaths = settings.solutionPaths.filter(isStudents);
  }
  const { students, instructors } = project.layout;
  const pack: Pack = {
    ...{ ...draft, outline, prepared, recipe: { ...recipe, files: {} } },
    starter: only(draft.starter, isGiven),
    project: {
      ...project,
      layout: {
        ...project.layout,
        students: students.filter(isStudents),
        instructors: instructors.filter(isGiven),
      },
      shared: only(project.shared, isGiven),
      packageFolders: project.packageFolders.filter((path) =>
        isGiven(posix.join(path, "../package.json")),
      ),
      aliases: project.aliases.filter(isSpokenOf),
    },
  };
  return { files: withRecipe(files, decoded(recipe.files)), pack };
}

/** The recipe's manifests give the versions. All else in a manifest stays the course's own. */
function withRecipe(files: Contents, recipe: Contents): Contents {
  const merged = Object.entries(recipe).map(([path, content]) => {
    if (posix.basename(path) !== "package.json") return [path, content];
    const [own, exact] = [files[path]!, content].map((text) => JSON.parse(String(text).trim()));
    const allowScripts = exact.allowScripts && { ...own.allowScripts, ...exact.allowScripts };
    return [path, JSON.stringify({ ...own, ...exact, ...(allowScripts && { allowScripts }) })];
  });
  return { ...files, ...Object.fromEntries(merged) };
}
