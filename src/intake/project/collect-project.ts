import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { isSourceFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import { findProjectModule, isDeclarationFile } from "../../base/module-paths.js";
import type { ExpectedFiles, Sources } from "../../base/sources.js";
import { encodingNotes } from "../../base/text/decode.js";
import { firstFew } from "../../base/text/first-few.js";
import { compareText } from "../file-names.js";
import { formatBytes, LIMITS } from "../limits.js";
import { findOtherLanguage } from "../other-language.js";
import { editedNote } from "../provided-copy.js";
import type { Collected, Entry } from "../types.js";
import { findEdited } from "./edited.js";
import { bytesOf, Findings } from "./findings.js";
import { knownPathsOf } from "./known-paths.js";
import { importKey } from "./names.js";
import { placeFiles, type Placement } from "./place-files.js";

const MOST_NAMED = 5;

type Pairs = [path: string, text: string][];

/** Finds a whole project among a submission's files, and reads all that is the student's in it. */
export async function collectProject(
  entries: readonly Entry[],
  wanted: ExpectedFiles,
): Promise<Collected> {
  return withAbsences(await readProject(entries, wanted), wanted);
}

/** The code that students must write, if the sources have none of it. */
export function allWorkLacking({ files, problems }: Sources, wanted: ExpectedFiles): string[] {
  const finished = new Set(wanted.project!.finished?.map(importKey));
  const toWrite = [...knownPathsOf(wanted).work].filter((path) => !finished.has(importKey(path)));
  const present = new Set(Object.keys({ ...files, ...problems }).map(importKey));
  return toWrite.some((path) => present.has(importKey(path))) ? [] : toWrite;
}

/** Says which of the starter's unfinished files stand in for the student's. A graded module never does. */
function withStandIns(collected: Collected, wanted: ExpectedFiles): Collected {
  const { files, problems } = collected.sources;
  const { work, modules } = knownPathsOf(wanted);
  const { starterHashes = {}, finished = [] } = wanted.project!;
  const present = new Set([...Object.keys({ ...files, ...problems }), ...finished].map(importKey));
  const used = [...work].filter(
    (path) =>
      Object.hasOwn(starterHashes, path) && !modules.has(path) && !present.has(importKey(path)),
  );
  if (used.length === 0) return collected;
  const note = `Used the starter's ${firstFew(used, MOST_NAMED)}, which ${used.length > 1 ? "were" : "was"} not handed in.`;
  return { ...collected, notes: [...collected.notes, note] };
}

/** Adds a concern that names the graded modules for which there is no file. */
export function withAbsences(given: Collected, wanted: ExpectedFiles): Collected {
  const collected = withStandIns(given, wanted);
  const { entries, problems } = collected.sources;
  const absent = [...knownPathsOf(wanted).modules]
    .filter(([, module]) => !Object.hasOwn(entries, module) && !Object.hasOwn(problems, module))
    .map(([place]) => place)
    .filter((place) => !wanted.project!.finished?.includes(place));
  if (absent.length === 0) return collected;
  const text = `${firstFew(absent, MOST_NAMED)} ${absent.length > 1 ? "were" : "was"} not found.`;
  return { ...collected, concerns: [...collected.concerns!, { kind: "absent", text }] };
}

/** As `collectProject`, for an attempt whose absent files an earlier one may yet supply. */
export async function readProject(
  entries: readonly Entry[],
  wanted: ExpectedFiles,
): Promise<Collected> {
  const findings = new Findings(wanted.starter);
  const placement = await placeFiles(entries, wanted, findings);
  const { files, binaries, problems } = await readFiles(placement, wanted, findings);
  const sources: Sources = {
    isProject: true,
    files: byPath(files),
    entries: {},
    problems: byPath([...placement.unclear, ...problems]),
    ...(binaries.length > 0 && { binaries: byPath(binaries) }),
  };
  const declarations = wanted.declarations ? files.filter(([path]) => isDeclarationFile(path)) : [];
  if (declarations.length > 0) sources.declarations = byPath(declarations);

  const paths = [...placement.files.keys()];
  for (const [place, module] of knownPathsOf(wanted).modules) {
    const path = placement.files.has(place) ? place : findProjectModule(paths, module);
    if (path === undefined) continue;
    if (Object.hasOwn(sources.problems, path)) sources.problems[module] = sources.problems[path]!;
    else sources.entries[module] = path;
  }
  await noteOtherLanguage(entries, placement, sources, wanted, findings);
  const edited = await findEdited(placement.copies, wanted);
  for (const path of edited) findings.raise("edited", path);
  return {
    ...(edited.length > 0 && { edited }),
    sources,
    notes: [...findings.notes, ...edited.map(editedNote)],
    concerns: findings.concerns,
  };
}

/** Sorted, so that the same project has the same hash however it was handed in. */
export function byPath(pairs: Pairs): Record<string, string> {
  return Object.fromEntries(pairs.toSorted(([a], [b]) => compareText(a, b)));
}

/** Where not everything fits, the files that are known to be needed go first, and then the small. */
async function readFiles(
  { files, needed }: Placement,
  { project }: ExpectedFiles,
  findings: Findings,
): Promise<Record<"files" | "binaries" | "problems", Pairs>> {
  const read = { files: [] as Pairs, binaries: [] as Pairs, problems: [] as Pairs };
  const urgency = (path: string): number => Number(needed.has(path));
  const queue = [...files].sort(
    ([a, one], [b, other]) => urgency(b) - urgency(a) || one.size - other.size,
  );
  let total = 0;
  for (const [count, [path, entry]] of queue.entries()) {
    const refusal = whyNoRoom(entry.size, total, count);
    const bytes = refusal ?? (await bytesOf(entry));
    if (bytes instanceof UserError) {
      const text = `${entry.path} ${bytes.message}`;
      read.problems.push([path, text]);
      if (refusal || needed.has(path)) findings.warn("left-out", text);
      else findings.note(text);
      continue;
    }
    total += entry.size;
    if (isSourceFile(path)) {
      const file = findings.decode(entry, bytes);
      for (const note of encodingNotes(entry.path, file)) findings.note(note);
      read.files.push([path, file.text.replace(/\r\n?/g, "\n")]);
    } else if (isUtf8(bytes) && !bytes.includes(0)) {
      // Code reads a data file's bytes, so its line ends and its byte-order mark stay.
      read.files.push([path, bytes.toString()]);
    } else {
      const base64 = bytes.toString("base64");
      if (project!.starterHashes?.[path] !== hashOf(base64)) read.binaries.push([path, base64]);
    }
  }
  return read;
}

function whyNoRoom(size: number, total: number, count: number): UserError | undefined {
  const { projectFileBytes, projectBytes, projectFiles } = LIMITS;
  if (size > projectFileBytes) {
    const limit = `a file may be at most ${formatBytes(projectFileBytes)}`;
    return new UserError(`was left out, because it is ${formatBytes(size)} and ${limit}.`);
  }
  if (count < projectFiles && total + size <= projectBytes) return undefined;
  const limit = `${projectFiles.toLocaleString("en-US")} files and ${formatBytes(projectBytes)}`;
  return new UserError(`was left out, because a project may have at most ${limit} in all.`);
}

/** A project may hold a script in any language, so that counts only where no work was begun. */
async function noteOtherLanguage(
  entries: readonly Entry[],
  { files }: Placement,
  { problems }: Sources,
  wanted: ExpectedFiles,
  findings: Findings,
): Promise<void> {
  const known = knownPathsOf(wanted);
  for (const [path, entry] of files)
    if (isSourceFile(path) && !(await findings.isUntouched(entry, path))) return;
  const strangers = entries.filter(({ path }) => known.matchesOf(path).length === 0);
  for (const place of known.modules.size > 0 ? known.modules.keys() : known.work) {
    const extension = posix.extname(place);
    const module = place.slice(0, place.length - extension.length);
    const named = { ...wanted, extensions: { [module]: extension } };
    const other = findOtherLanguage(strangers, module, named);
    if (other) findings.raiseLanguage(other);
    if (other?.isNamesake && !files.has(place))
      problems[known.modules.get(place) ?? place] = other.text;
  }
}
