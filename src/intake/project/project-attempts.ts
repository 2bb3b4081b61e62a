// Reads the latest attempt at a whole project, over those before it where it is only a part of one.
import { isSourceFile } from "../../base/file-kinds.js";
import { findProjectModule } from "../../base/module-paths.js";
import type { ExpectedFiles, Sources } from "../../base/sources.js";
import { firstFew } from "../../base/text/first-few.js";
import type { Collected, Entry, Reading } from "../types.js";
import { unpack, type UnreadAttempt } from "../unpack.js";
import { byPath, readProject, withAbsences } from "./collect-project.js";
import { knownPathsOf } from "./known-paths.js";
import { importKey } from "./names.js";
import { workIn } from "./recognise.js";

const MOST_NAMED = 5;

/** Adds to `told` what it has to say of the attempts. */
export async function readLatestProject(
  [newest, ...older]: readonly UnreadAttempt[],
  wanted: ExpectedFiles,
  told: string[],
): Promise<Reading> {
  const known = knownPathsOf(wanted);
  const { entries, faults } = await unpack(newest?.items() ?? []);
  const layers = [entries];
  let collected = await readProject(entries, wanted);
  // Whoever hands in the tests and settings too has handed in all that they have.
  const isWhole = entries.some(({ path }) =>
    known.matchesOf(path).some(({ place }) => known.instructors.has(place)),
  );
  for (const attempt of faults.length > 0 ? [] : older) {
    const absent = lackingIn(collected.sources, wanted).filter(
      (place) => known.modules.has(place) || !isWhole,
    );
    if (absent.length === 0) break;
    const earlier = await unpack(attempt.items());
    told.push(...earlier.faults);
    const merged = await collectLayers([...layers, earlier.entries], wanted);
    const stillAbsent = lackingIn(merged.sources, wanted);
    const gained = absent.filter((place) => !stillAbsent.includes(place));
    if (gained.length === 0) continue;
    told.push(`Took ${firstFew(gained, MOST_NAMED)} from an earlier attempt: ${attempt.label}.`);
    layers.push(earlier.entries);
    collected = merged;
  }
  const { sources } = collected;
  const isEmpty =
    lackingIn(sources, wanted).length === known.work.size &&
    !Object.keys(sources.problems).some(isSourceFile) &&
    !collected.edited;
  const damage = faults.slice(0, MOST_NAMED);
  const notes = [...told, ...damage, ...collected.notes];
  if (!isEmpty) return { status: "read", ...withAbsences(collected, wanted), notes };
  if (faults.length > 0) return { status: "unreadable", reason: damage.join(" "), notes: told };
  const names = entries.map(({ path }) => path);
  const reason =
    names.length === 0
      ? "No files were handed in."
      : `Expected ${firstFew([...known.work], MOST_NAMED)}, but found only ${firstFew(names, MOST_NAMED)}.`;
  return { status: "missing", reason, notes: told };
}

/** The solution's files of code for which the student has none, not even one that was left out. */
function lackingIn(sources: Sources, wanted: ExpectedFiles): string[] {
  const { work, modules } = knownPathsOf(wanted);
  const { files, binaries, entries, problems } = sources;
  const keys = new Set(Object.keys({ ...files, ...binaries, ...problems }).map(importKey));
  return [...work].filter((place) => {
    const module = modules.get(place) ?? place;
    return !(keys.has(importKey(place)) || keys.has(module) || Object.hasOwn(entries, module));
  });
}

/** Lays each attempt's files over those of the ones before it. The newest comes first. */
async function collectLayers(
  [entries, ...older]: Entry[][],
  wanted: ExpectedFiles,
): Promise<Collected> {
  if (older.length === 0) return readProject(entries!, wanted);
  const under = await collectLayers(older, wanted);
  const earlier = Object.keys({ ...under.sources.files, ...under.sources.binaries });
  // A single file that is uploaded again then finds the place that it had before.
  const students = [...new Set([...wanted.project!.students, ...earlier])];
  const over = await readProject(entries!, {
    ...wanted,
    project: { ...wanted.project!, students },
  });
  const earlierPaths = new Set(earlier);
  const hasWork = workIn(entries!, wanted).length > 0;
  const own = Object.keys({ ...over.sources.files, ...over.sources.binaries }).filter(
    (path) => hasWork || isSourceFile(path) || earlierPaths.has(path),
  );
  const kept = new Set(own);
  const replaced = new Set([...own, ...Object.keys(over.sources.problems)].map(importKey));
  for (const module of Object.keys(over.sources.entries)) {
    replaced.add(importKey(findProjectModule(earlier, module) ?? module));
  }
  const merge = (part: "files" | "binaries" | "declarations"): Record<string, string> =>
    byPath([
      ...Object.entries(under.sources[part] ?? {}).filter(([one]) => !replaced.has(importKey(one))),
      ...Object.entries(over.sources[part] ?? {}).filter(([path]) => kept.has(path)),
    ]);
  const sources: Sources = {
    isProject: true,
    files: merge("files"),
    entries: { ...under.sources.entries, ...over.sources.entries },
    problems: { ...under.sources.problems, ...over.sources.problems },
  };
  for (const key of [...own, ...Object.keys(over.sources.entries)]) delete sources.problems[key];
  for (const module of Object.keys(sources.problems)) delete sources.entries[module];
  for (const part of ["binaries", "declarations"] as const)
    if (Object.keys(merge(part)).length > 0) sources[part] = merge(part);
  const edited = [...new Set([...(over.edited ?? []), ...(under.edited ?? [])])];
  return {
    ...(edited.length > 0 && { edited }),
    sources,
    notes: [...new Set([...over.notes, ...under.notes])],
    concerns: [...over.concerns!, ...under.concerns!],
  };
}
