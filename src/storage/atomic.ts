import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

export interface WriteOptions {
  /** Waits for the disk, which is slow. For what could not be made again after a power cut. */
  durable?: boolean;
}

/** Writes a file, and any folders above it, so that a reader finds the old one or the new. */
export function writeAtomically(
  path: string,
  content: string | Buffer,
  { durable = false }: WriteOptions = {},
): void {
  // Given a relative path, Node loops for ever here if the current folder has been deleted.
  mkdirSync(dirname(resolve(path)), { recursive: true });
  writeFileAtomic.sync(path, content, { fsync: durable });
}
