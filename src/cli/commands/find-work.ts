import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { packageRoot } from "../../base/installation.js";
import { isFolder } from "../../base/storage/folders.js";
import { quoted } from "../../base/text/command-line.js";
import { holdsAssignment, packagedId, packagedIds } from "../../grading/assignment/locate.js";
import { findPart } from "../../grading/assignment/parts.js";
import type { Pack } from "../../grading/assignment/types.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { differencesIn } from "../../grading/shipping/installed.js";
import { readFolder } from "../../intake/folder.js";
import { isWithin } from "../../sandbox/jail/paths.js";

export interface FoundWork {
  pack: Pack;
  folder: string;
}

/** A project's kit is checked with its own packages, and as a whole from any of its folders. */
export function inKit({ pack, folder }: FoundWork): FoundWork & { notes: string[] } {
  // Gradebox lies in the kit's node_modules.
  const kit = resolve(packageRoot, "../..");
  const differences = differencesIn(kit, pack.recipe!);
  const missing = differences.find(({ found }) => found === undefined);
  if (missing)
    throw new UserError(
      `The course's package ${missing.name} is not installed. Run "npm install" in ${kit}.`,
    );
  const notes = differences.map(
    ({ name, wanted, found }) =>
      `You have ${name} ${found}, but grading uses ${wanted}, so its results may differ. Put back the kit's package.json and lockfile, and run "npm install".`,
  );
  const isInside = folder === "." && isWithin(kit, process.cwd());
  return { pack: { ...pack, installed: { folder: kit } }, folder: isInside ? kit : folder, notes };
}

/** Beginners type the name of a part or of its file in place of a folder. This points them to --only. */
function refusePart(typed: string, packs: Pack[]): void {
  const part = packs.map(({ outline }) => findPart(outline.parts, parse(typed).name)).find(Boolean);
  if (part)
    throw new UserError(
      `To check one part, write \`--only ${quoted(part)}\` in place of ${quoted(typed)}.`,
    );
}

/** Works out what `check` is asked to check, where the assignment or the folder is left out. */
export async function findWork(
  first: string | undefined,
  second: string | undefined,
): Promise<FoundWork> {
  // A lone argument that is not a built-in id may be the folder to check, or a mistyped part.
  const isLone = first !== undefined && second === undefined && !packagedId(first);
  if (isLone && !isFolder(first))
    refusePart(first, await Promise.all(packagedIds().map(loadAssignment)));
  const isFolderAlone = isLone && !holdsAssignment(first) && existsSync(first);
  if (first !== undefined && !isFolderAlone) {
    const pack = await loadAssignment(first);
    if (second !== undefined && !isFolder(second)) refusePart(second, [pack]);
    return { pack, folder: second ?? "." };
  }
  const folder = first ?? ".";
  // Only packaged graders are considered. One found in the folder could be anybody's code.
  const packs = await Promise.all(packagedIds().map(loadAssignment));
  if (packs.length === 1) return { pack: packs[0]!, folder };
  const fitting: Pack[] = [];
  for (const pack of packs) {
    const { sources } = await readFolder(folder, pack.outline);
    if (Object.keys({ ...sources.entries, ...sources.problems }).length > 0) fitting.push(pack);
  }
  if (fitting.length === 1) return { pack: fitting[0]!, folder };
  throw new UserError(
    `Cannot tell which assignment the files in "${folder}" are for. ` +
      `Name it, as in: gradebox check ${packs[0]?.id ?? "<assignment>"} ${quoted(folder)}`,
  );
}
