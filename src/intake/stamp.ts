import { createHash } from "node:crypto";
import { UserError } from "../base/errors.js";
import { listFiles } from "./tree.js";
import type { UnreadAttempt } from "./unpack.js";

/** Past this, reading only the files that matter is quicker than hashing them all. */
const MOST_BYTES = 1024 * 1024;

/** A digest of every byte that a reading depends on, made without unpacking or decoding them. */
export async function stampAttempts(
  attempts: readonly UnreadAttempt[],
  notes: readonly string[],
): Promise<string | undefined> {
  const hash = createHash("sha256").update(JSON.stringify(notes));
  let bytes = 0;
  try {
    for (const { label, items } of attempts) {
      const { entries, faults } = listFiles(items());
      const listing = entries.map(({ path, size, upload }) => [path, size, upload]);
      hash.update(JSON.stringify([label, listing, faults]));
      bytes += entries.reduce((sum, { size }) => sum + size, 0);
      if (bytes > MOST_BYTES) return undefined;
      for (const entry of entries) hash.update(await entry.read());
    }
  } catch (error) {
    // Reading it in full says what is wrong.
    if (error instanceof UserError) return undefined;
    throw error;
  }
  return hash.digest("hex");
}
