import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeFolder } from "../../base/storage/folders.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { commandLine } from "../../base/text/command-line.js";
import { holdsAssignment, locateAssignment } from "../../grading/assignment/locate.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { packAssignment } from "../../grading/pack-assignment.js";
import { createPool } from "../../grading/workers/pool.js";
import { readFolder } from "../../intake/folder.js";
import { kitFiles } from "../../publishing/kit/kit.js";
import { addKitCommand, RUNTIME_FOLDER } from "../../publishing/kit/kit-command.js";

export interface WrittenKit {
  title: string;
  folder: string;
  /** The files that were there already. */
  kept: string[];
  /** The folder's own package.json has gained the `gradebox` command. */
  addedCommand: boolean;
  /** `npm test` is the course's own runner, and not the checks. */
  isProject: boolean;
}

/** Writes a student's kit around any work that is in the folder. */
export async function init(reference: string, dir: string | undefined): Promise<WrittenKit> {
  const folders = locateAssignment(reference);
  const folder = dir ?? folders.id;
  if (holdsAssignment(folder)) {
    throw new UserError(
      `${folder} holds a grader. Name another folder for the kit, as in: ${commandLine(["gradebox", "init", reference, "my-kit"])}`,
    );
  }
  requireOutputFolder(folder, {});
  const pack = await packAssignment(folders);
  const { outline } = pack;
  const pool = createPool(pack, { jobs: 1, jail: "if-possible" });
  const files = await kitFiles(folders, pack, pool).finally(() => pool.close());
  const wanted = pack.project ? wantedBy(pack) : outline;
  const work = existsSync(folder) ? (await readFolder(folder, wanted)).sources.entries : {};
  const kept: string[] = [];
  for (const path of Object.keys(files).filter((each) => !each.startsWith(RUNTIME_FOLDER))) {
    // A starter Stack.ts beside the student's Stack.js could be graded in its place.
    const own = Object.entries(work).find(
      ([name]) => path.replace(/\.[cm]?[jt]s$/, "") === name,
    )?.[1];
    if (own === undefined && !existsSync(join(folder, path))) continue;
    kept.push(own ?? path);
    delete files[path];
  }
  // The runtime is ours and no part of the student's work, so an older one is replaced.
  rmSync(join(folder, RUNTIME_FOLDER, "dist"), { recursive: true, force: true });
  writeFolder(folder, files);
  const addedCommand = addKitCommand(folder, !!pack.project);
  const unchanged = kept.filter((path) => !(addedCommand && path === "package.json"));
  return { title: outline.title, folder, kept: unchanged, addedCommand, isProject: !!pack.project };
}
