// What `term` remembers in its own output folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { hashOf } from "../../base/hash.js";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { formatOf } from "../folder/schemas.js";
import type { TermResults } from "./types.js";

export const LAST_RUN = "term-folders.json";

type LastRun = z.infer<typeof lastRunSchema>;
const lastRunSchema = z.object({
  /** The term's folders, so that one that leaves the term gives its late days back. */
  folders: z.array(z.string()),
  /** For each filled-in gradebook, by its file's name, the `cellsHash` that it was written with. */
  filled: z.record(z.string(), z.string()).optional(),
});
const FORMAT = formatOf<LastRun>(lastRunSchema);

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
