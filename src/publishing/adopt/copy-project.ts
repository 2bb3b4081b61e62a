// Fills a new assignment's solution/ and starter/.
import { constants, cpSync, realpathSync, symlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { copyIntoDraft } from "../../base/storage/atomic.js";
import { writeFolder } from "../../base/storage/folders.js";
import { WriteError } from "../../base/storage/write-error.js";
import { isSettingsFile } from "../../intake/test-files.js";
import type { AdoptionPlan } from "./plan.js";
import type { FoundProject } from "./project.js";

const HANDOUT = `# The assignment

Make the tests pass. Hand in all of your own files, and leave out \`node_modules\`.

Run \`npm install\` once, then \`npx gradebox check\` to check your work.
`;
/** What tools have cached there is compiled from the solution, and students can read the packages. */
const TOOL_CACHE = /node_modules[\\/]\.(cache|vite(-temp)?|tmp)$/;

export function copyProject(
  { root, packages }: FoundProject,
  plan: AdoptionPlan,
  folder: string,
): void {
  const { solution, starter, tests, data } = plan;
  // A kit takes the tests and the settings from the solution, so that there is one copy to edit.
  const given = starter.only((path) => !isSettingsFile(path) && !tests.includes(path));
  const copies = { solution, starter: given.under(solution.only((path) => data.includes(path))) };
  for (const [name, { places }] of Object.entries(copies))
    for (const [path, file] of places) copyIntoDraft(file, join(folder, name, path));
  if (!starter.paths.some((path) => /^readme\b/i.test(path)))
    writeFolder(folder, { "starter/README.md": HANDOUT });

  for (const [path, real] of Object.entries(packages)) {
    if (!solution.places.has(posix.join(path, "../package.json"))) continue;
    const to = join(folder, "solution", path);
    try {
      // Packages that lie outside the project may serve others too, and so are only linked.
      if (real !== join(realpathSync(root), path)) symlinkSync(real, to, "junction");
      else copyPackages(real, to);
    } catch (error) {
      throw new WriteError(to, error);
    }
  }
}

function copyPackages(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => !TOOL_CACHE.test(path),
  });
}
