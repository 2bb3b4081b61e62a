import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { isFolder } from "../../base/storage/folders.js";
import { collectSources } from "../../intake/collect.js";
import type { Entry } from "../../intake/types.js";
import { entriesIn } from "./files.js";
import { solutionIn, type Folders } from "./locate.js";

export interface Sample {
  /** Its folder, within the assignment's. */
  name: string;
  sources: Sources;
}

export interface WrongSample extends Sample {
  /** The names of its two folders. */
  part: string;
  mistake: string;
}

function subfolders(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => isFolder(join(folder, name))).sort();
}

/** A sample holds only the files in which it differs from the solution. */
async function overSolution(
  folders: Folders,
  wanted: ExpectedFiles,
  name: string,
): Promise<Sample> {
  // A script replaces its namesake in another language, but App.css does not replace App.js.
  const stem = ({ path }: Entry): string =>
    isScriptFile(path) ? path.replace(/\.\w+$/, "") : path;
  const own = entriesIn(join(folders.grader, name));
  const ours = entriesIn(solutionIn(folders)).filter(
    (file) => !own.some((other) => stem(other) === stem(file)),
  );
  return { name, sources: (await collectSources([...own, ...ours], wanted)).sources };
}

export function readRightSamples(folders: Folders, wanted: ExpectedFiles): Promise<Sample[]> {
  const names = subfolders(join(folders.grader, "right"));
  return Promise.all(names.map((name) => overSolution(folders, wanted, `right/${name}`)));
}

export async function readWrongSamples(
  folders: Folders,
  wanted: ExpectedFiles,
): Promise<WrongSample[]> {
  const samples: WrongSample[] = [];
  for (const partFolder of subfolders(join(folders.grader, "wrong"))) {
    const mistakes = subfolders(join(folders.grader, "wrong", partFolder));
    if (mistakes.length === 0) {
      throw new UserError(
        `wrong/${partFolder} has no subfolders. File each known-wrong solution as wrong/<part>/<mistake>/.`,
      );
    }
    for (const mistake of mistakes) {
      samples.push({
        part: partFolder,
        mistake,
        ...(await overSolution(folders, wanted, `wrong/${partFolder}/${mistake}`)),
      });
    }
  }
  return samples;
}
