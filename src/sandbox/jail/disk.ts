import { lstatSync, readdirSync, statfsSync, type Stats } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../base/attempt.js";

/** Even an empty file costs the system about this much. */
const BYTES_AN_ENTRY = 1024;

/** What is in use on the whole file system that holds `path`. */
export function fileSystemBytes(path: string): number {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(path);
  return (blocks - bfree) * bsize + (files - ffree) * BYTES_AN_ENTRY;
}

export interface Entry {
  path: string;
  stats: Stats;
}

/** The entries below a folder. No link is followed, and what cannot be read is passed over. */
export function* entriesIn(
  folder: string,
  isEntered: (stats: Stats) => boolean = () => true,
): Generator<Entry> {
  for (const name of attempt(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    const stats = attempt(() => lstatSync(path));
    if (stats) yield { path, stats };
    if (stats?.isDirectory() && isEntered(stats)) yield* entriesIn(path, isEntered);
  }
}

/** What a user has left in a folder that everyone may write to. */
export function entriesOf(owner: number | undefined, folder: string): Entry[] {
  const isWritable = ({ uid, mode }: Stats): boolean => uid === owner || (mode & 0o002) !== 0;
  return [...entriesIn(folder, isWritable)].filter(({ stats }) => stats.uid === owner);
}

export function bytesOf({ blocks, size }: Stats): number {
  return (process.platform === "win32" ? size : blocks * 512) + BYTES_AN_ENTRY;
}

/** Counting files is slow, so it is done again only when the disks' use has moved by `stepBytes`. */
export function countOnChange(
  disks: string[],
  stepBytes: number,
  count: () => number,
): () => number {
  let last = { used: -Infinity, counted: 0 };
  return () => {
    const used = disks.reduce((sum, path) => sum + fileSystemBytes(path), 0);
    if (Math.abs(used - last.used) > stepBytes) last = { used, counted: count() };
    return last.counted;
  };
}
