// What `term` remembers in its own output folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { hashOf } from "../../base/hash.js";
import { readStored, writeStored, type StoredFormat } from "../../base/storage/stored.js";
import { checked } from "../folder/schemas.js";
import type { TermResults } from "./types.js";

export const LAST_RUN = "term-folders.json";

export interface LastRun {
  /** So that a folder that leaves the term gives its late days back. */
  folders: string[];
  /** For each filled-in gradebook, by its file's name, `cellsHash` of when it was written. */
  filled?: Record<string, string>;
}

const FORMAT: StoredFormat<LastRun> = {
  version: 1,
  parse: (fields) =>
    checked(
      z.object({
        folders: z.array(z.string()),
        filled: z.record(z.string(), z.string()).optional(),
      }),
      fields,
    ),
};

/** Gradebooks that have since been deleted are left out. */
export function readLastRun(out: string): Required<LastRun> {
  const { folders = [], filled = {} } = readStored(join(out, LAST_RUN), FORMAT) ?? {};
  const present = Object.entries(filled).filter(([name]) => existsSync(join(out, name)));
  return { folders, filled: Object.fromEntries(present) };
}

export function saveLastRun(out: string, run: LastRun): void {
  writeStored(join(out, LAST_RUN), FORMAT, run);
}

/** Changes whenever a gradebook's cells would. */
export function cellsHash({ students }: TermResults): string {
  return hashOf(
    students.map(({ marks }) =>
      Object.values(marks).map(({ id, status, soFar, outOf }) => [id, status, soFar, outOf]),
    ),
  );
}
