import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fileNameOf, foldName } from "../base/module-paths.js";
import type { ExpectedFiles } from "../base/sources.js";
import { firstFew } from "../base/text/first-few.js";
import { collectSources } from "./collect.js";
import { readLatestProject } from "./project/project-attempts.js";
import { workIn } from "./project/recognise.js";
import { SourceIndex } from "./source-index.js";
import { UnreadableError } from "./tree.js";
import type { Collected, Entry, Reading } from "./types.js";
import { unpack, type UnreadAttempt } from "./unpack.js";

const MOST_NAMED = 5;

/** Reads a student's attempts, newest first. One that adds nothing to the code is passed over. */
export async function readAttempts(
  attempts: readonly UnreadAttempt[],
  wanted: ExpectedFiles,
  notes: readonly string[],
): Promise<Reading> {
  let reading = await readLatest(attempts, wanted, notes);
  for (const [index, attempt] of attempts.slice(0, -1).entries()) {
    if (reading.status !== "read") break;
    const { entries } = await unpack(attempt.items());
    if (holdsWork(entries, wanted)) break;
    const note = `Passed over the attempt of ${attempt.label}, which holds no graded file.`;
    const earlier = await readLatest(attempts.slice(index + 1), wanted, [...notes, note]);
    // The attempt may have brought a helper that the code imports.
    if (earlier.status !== "read") break;
    if (!isDeepStrictEqual(earlier.sources.files, reading.sources.files)) break;
    if (!isDeepStrictEqual(earlier.sources.binaries, reading.sources.binaries)) break;
    reading = { ...earlier, skipped: index + 1 };
  }
  return reading;
}

/** Older attempts only supply graded files that are absent. */
async function readLatest(
  attempts: readonly UnreadAttempt[],
  wanted: ExpectedFiles,
  notes: readonly string[],
): Promise<Reading> {
  const [newest, ...older] = attempts;
  const told = [...notes];
  if (older.length > 0)
    told.push(`Used the latest of ${attempts.length} attempts: ${newest!.label}.`);
  try {
    if (wanted.project) return await readLatestProject(attempts, wanted, told);
    const { entries, faults } = await unpack(newest?.items() ?? []);
    let collected = await collectSources(entries, wanted);
    for (const attempt of faults.length > 0 ? [] : older) {
      const absent = lackingIn(entries, wanted);
      if (absent.length === 0) break;
      const earlier = await unpack(attempt.items());
      told.push(...earlier.faults);
      for (const entry of withoutReplaced(earlier.entries, entries, wanted, absent))
        entries.push(entry);
      collected = await collectSources(entries, wanted);
      const gained = absent.filter((module) => !lackingIn(entries, wanted).includes(module));
      if (gained.length > 0)
        told.push(`Took ${gained.join(", ")} from an earlier attempt: ${attempt.label}.`);
    }
    const absent = absentFrom(collected, wanted);
    if (absent.length === wanted.files.length) {
      return faults.length > 0
        ? { status: "unreadable", reason: faults.slice(0, MOST_NAMED).join(" "), notes: told }
        : { status: "missing", reason: describeAbsence(entries, wanted), notes: told };
    }
    for (const module of faults.length > 0 ? absent : []) {
      collected.sources.problems[module] =
        `${fileNameOf(module, wanted)} was not found. ${faults[0]}`;
    }
    return {
      status: "read",
      sources: collected.sources,
      notes: [...told, ...faults.slice(0, MOST_NAMED), ...collected.notes],
      concerns: collected.concerns,
      edited: collected.edited,
    };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return { status: "unreadable", reason: error.message, notes: told };
  }
}

function holdsWork(entries: readonly Entry[], wanted: ExpectedFiles): boolean {
  if (wanted.project) return workIn(entries, wanted).length > 0;
  return lackingIn(entries, wanted).length < wanted.files.length;
}

/** The graded modules for which no file is code. */
function lackingIn(entries: readonly Entry[], wanted: ExpectedFiles): string[] {
  const index = new SourceIndex(entries);
  return wanted.files.filter((module) => index.forModule(module).length === 0);
}

function absentFrom({ sources }: Collected, wanted: ExpectedFiles): string[] {
  return wanted.files.filter(
    (module) => !(module in sources.entries || module in sources.problems),
  );
}

function withoutReplaced(
  earlier: Entry[],
  later: Entry[],
  wanted: ExpectedFiles,
  absent: string[],
): Entry[] {
  const index = new SourceIndex(earlier);
  const present = wanted.files.filter((module) => !absent.includes(module));
  const replaced = new Set(
    present.flatMap((module) => index.forModule(module).map(({ entry }) => entry)),
  );
  const paths = new Set(later.map(({ path }) => foldName(path)));
  return earlier.filter((entry) => !replaced.has(entry) && !paths.has(foldName(entry.path)));
}

function describeAbsence(entries: Entry[], wanted: ExpectedFiles): string {
  if (entries.length === 0) return "No files were handed in.";
  const names = entries.map(({ path }) => posix.basename(path));
  const expected = wanted.files.map((module) => fileNameOf(module, wanted)).join(", ");
  return `Expected ${expected}, but found only ${firstFew(names, MOST_NAMED)}.`;
}
