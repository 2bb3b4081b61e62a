// The data files and snapshots that a student hands in with tests of their own.
import { posix } from "node:path";
import { UserError } from "../base/errors.js";
import { pathInProject } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { formatBytes, LIMITS } from "./limits.js";
import { dataNamedIn } from "./named-data.js";
import { isTestFile } from "./test-files.js";
import { UnreadableError } from "./tree.js";
import type { Entry } from "./types.js";

const DECLARES_TESTS = /^[ \t]*(describe|it|test)(\.\w+)?\(["'`[]/m;

/** Where the files of a submission lie as seen from its tests. An upload may have lost its folders. */
export function placeBeside(path: string, module: string, { entries }: Sources): string {
  return pathInProject(path, { [module]: entries[module]! });
}

/** Whether `path` holds the snapshots of the test file `test`, under any runner. */
export function isSnapshotOf(path: string, test: string): boolean {
  const { dir, base } = posix.parse(test);
  const places = [posix.join(dir, "__snapshots__", `${base}.snap`), `${test}.snap`];
  return [...places, `${test}.snapshot`].includes(path);
}

/** Adds to `sources.binaries` what its graded files of tests may read, and gives a note for each that is left out. */
export async function takeTestData(entries: readonly Entry[], sources: Sources): Promise<string[]> {
  const notes: string[] = [];
  let [bytes, count] = [0, 0];
  for (const entry of new Set(dataOfTests(entries, sources))) {
    try {
      if (count >= LIMITS.sourceFiles || bytes + entry.size > LIMITS.sourceBytes) {
        const limit = `${LIMITS.sourceFiles} data files and ${formatBytes(LIMITS.sourceBytes)}`;
        throw new UserError(`was left out, because your tests may have at most ${limit} in all.`);
      }
      const base64 = (await entry.read()).toString("base64");
      sources.binaries = { ...sources.binaries, [entry.path]: base64 };
      [bytes, count] = [bytes + entry.size, count + 1];
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof UnreadableError) throw error;
      notes.push(`${entry.path} ${error.message}`);
    }
  }
  return notes;
}

/** Snapshots come first, then the files that are named one by one, and last those of a named folder. */
function dataOfTests(entries: readonly Entry[], sources: Sources): Entry[] {
  return Object.entries(sources.entries).flatMap(([module, test]) => {
    if (!isTestFile(module) && !DECLARES_TESTS.test(sources.files[test]!)) return [];
    const byPlace = new Map(entries.map((each) => [placeBeside(each.path, module, sources), each]));
    const places = [...byPlace.keys()].filter((place) => !place.startsWith("../"));
    const named = dataNamedIn(Object.values(sources.files), places);
    return [
      ...entries.filter(({ path }) => isSnapshotOf(path, test)),
      ...named
        .sort((a, b) => a.length - b.length)
        .flatMap((list) => list.map((place) => byPlace.get(place)!)),
    ];
  });
}
