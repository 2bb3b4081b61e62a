import type { ExpectedFiles } from "../../base/sources.js";
import { isSideFolder } from "../file-names.js";
import { holdsTwoProjects, isOneProject, workAmong } from "../project/recognise.js";
import { SourceIndex } from "../source-index.js";
import { isFolder, listFiles, type Item } from "../tree.js";
import { OTHER_ARCHIVE } from "../unpack.js";
import { isZipName } from "../zip.js";
import { blackboard } from "./blackboard.js";
import { brightspace } from "./brightspace.js";
import { canvas } from "./canvas.js";
import { gradescope } from "./gradescope.js";
import { contents, type Claim, type Layout } from "./layout.js";
import { moodle } from "./moodle.js";
import { site } from "./site.js";

// Canvas has the loosest pattern, so it loses a tie.
const COURSE_SYSTEMS = [site, moodle, blackboard, brightspace, gradescope, canvas];

/** Whether a top-level item could be one student's work. */
export function isBundle(item: Item): boolean {
  return (
    item.name !== ".." && (isFolder(item) || isZipName(item.name) || OTHER_ARCHIVE.test(item.name))
  );
}

/** The owner of a folder whose name is all that is known of them. */
export function plainlyNamed(id: string): Claim {
  return { id, name: id, ids: [{ kind: "plain", value: id }], feedback: { path: id } };
}

export function claimBundle(item: Item): Claim {
  const stem = isFolder(item)
    ? item.name
    : item.name.replace(/\.zip$/i, "").replace(OTHER_ARCHIVE, "");
  const id = stem.normalize("NFC");
  return { ...plainlyNamed(id), from: item, items: contents(item, item.name) };
}

/** The course system whose names outnumber the folders and zips that it can't account for. */
export function courseSystemOf(items: readonly Item[]): Layout | undefined {
  const [best] = COURSE_SYSTEMS.map((layout) => ({
    layout,
    count: items.filter(layout.recognises).length,
  })).sort((a, b) => b.count - a.count);
  const { layout, count } = best!;
  const others = items.filter((item) => isBundle(item) && !layout.recognises(item));
  return count > 0 && count >= others.length ? layout : undefined;
}

/** The graded modules among some items. A zip is taken to hold them all. */
export function modulesIn(items: readonly Item[], wanted: ExpectedFiles): string[] {
  if (wanted.project) return workAmong(items, wanted);
  const { entries } = listFiles(items);
  if (entries.some(({ path }) => isZipName(path))) return wanted.files;
  const index = new SourceIndex(entries);
  return wanted.files.filter((module) =>
    index.forModule(module).some(({ fit }) => fit !== "loose"),
  );
}

/** Graded files lie at the top or in src/, and any others are only copies. */
export function isOneSubmission(items: readonly Item[], wanted: ExpectedFiles): boolean {
  if (wanted.project) return isOneProject(items, wanted);
  const isOwn = (item: Item): boolean => !isBundle(item) || item.name === "src";
  if (modulesIn(items.filter(isOwn), wanted).length === 0) return false;
  return items.every(
    (item) => isOwn(item) || isSideFolder(item.name) || modulesIn([item], wanted).length === 0,
  );
}

/** Whether these items are a class, and not the inside of one student's folder. */
export function looksLikeClass(items: readonly Item[], wanted: ExpectedFiles): boolean {
  if (courseSystemOf(items)) return true;
  if (isOneSubmission(items, wanted)) return false;
  if (wanted.project) return holdsTwoProjects(items.filter(isBundle), wanted);
  const seen = new Set<string>();
  for (const item of items.filter(isBundle)) {
    const modules = modulesIn([item], wanted);
    if (modules.some((module) => seen.has(module))) return true;
    for (const module of modules) seen.add(module);
  }
  return false;
}
