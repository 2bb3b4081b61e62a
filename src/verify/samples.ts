import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Folders } from "../assignment/locate.js";
import type { Outline } from "../assignment/types.js";
import { UserError } from "../errors.js";
import { selectChecks } from "../grading/select.js";
import { collectSources } from "../intake/collect.js";
import { diskFolder, listFiles } from "../intake/tree.js";
import type { Entry, Sources } from "../intake/types.js";

export interface Sample {
  /** Its folder, within the assignment's. */
  name: string;
  sources: Sources;
}

export interface WrongSample extends Sample {
  part: string;
}

function subfolders(folder: string): string[] {
  const found = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return found
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

/** A sample holds only the files in which it differs from the solution. */
async function overSolution(folders: Folders, outline: Outline, name: string): Promise<Sample> {
  const filesIn = (folder: string): Entry[] =>
    listFiles(diskFolder(join(folders.grader, folder)).children()).entries;
  const stem = ({ path }: Entry): string => path.replace(/\.\w+$/, "");
  const own = filesIn(name);
  const ours = filesIn("solution").filter(
    (file) => !own.some((other) => stem(other) === stem(file)),
  );
  return { name, sources: (await collectSources([...own, ...ours], outline)).sources };
}

export function readRightSamples(folders: Folders, outline: Outline): Promise<Sample[]> {
  const names = subfolders(join(folders.grader, "right"));
  return Promise.all(names.map((name) => overSolution(folders, outline, `right/${name}`)));
}

export async function readWrongSamples(folders: Folders, outline: Outline): Promise<WrongSample[]> {
  const samples: WrongSample[] = [];
  for (const partFolder of subfolders(join(folders.grader, "wrong"))) {
    const mistakes = subfolders(join(folders.grader, "wrong", partFolder));
    if (mistakes.length === 0) {
      throw new UserError(
        `wrong/${partFolder} has no subfolders. File each known-wrong solution as wrong/<part>/<mistake>/.`,
      );
    }
    const { part } = selectChecks(outline, { only: [partFolder] })[0]!;
    for (const mistake of mistakes) {
      samples.push({
        part,
        ...(await overSolution(folders, outline, `wrong/${partFolder}/${mistake}`)),
      });
    }
  }
  return samples;
}
