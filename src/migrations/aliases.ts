// Earlier releases kept a tournament's aliases only in its results.
import { readFileSync } from "node:fs";
import { z } from "zod";

const people = z.array(z.object({ id: z.string(), alias: z.string().optional() })).default([]);
const results = z.object({ standings: people, notEntered: people, entrants: people });

/** The aliases in the first of these files of results that can be read. */
export function aliasesInResults(paths: readonly string[]): { id: string; alias: string }[] {
  for (const path of paths) {
    try {
      const lists = Object.values(results.parse(JSON.parse(readFileSync(path, "utf8"))));
      return lists.flat().flatMap(({ id, alias }) => (alias ? { id, alias } : []));
    } catch {
      // The run is about to write the results again, so it can do without a damaged file.
    }
  }
  return [];
}
