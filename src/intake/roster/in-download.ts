import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Classroom 50 puts a scores.csv beside its clones, which says whose they are and when they came. */
export function rosterInDownload(source: string): string | undefined {
  const isFolder = statSync(source, { throwIfNoEntry: false })?.isDirectory();
  const path = join(source, "scores.csv");
  if (!isFolder || !statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  return /^.*\bsubmitted_by\b/.test(readFileSync(path, "latin1")) ? path : undefined;
}
