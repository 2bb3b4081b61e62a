import type { Executor } from "./jobs.js";

/** Runs `work` on every item, `limit` at a time, and starts no more after a failure. */
export async function mapInFlight<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  async function lane(): Promise<void> {
    while (next < items.length) {
      const index = next++;
      try {
        results[index] = await work(items[index]!, index);
      } catch (error) {
        next = items.length;
        throw error;
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, lane));
  return results;
}

/** The same for work that plays one match each, which the executor may then do in any order. */
export function mapMatches<Item, Result>(
  items: readonly Item[],
  { capacity, matchesInView = capacity }: Executor,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return mapInFlight(items, matchesInView, work);
}
