import { join } from "node:path";
import { secretSeed } from "../seeds.js";
import { firstFormat, readStored, writeStored } from "./stored.js";

const SEED = firstFormat<{ seed: number }>(({ seed }) => Number.isSafeInteger(seed));

/**
 * The seed for a run in `folder`: the one given, else the one kept there, else a new secret.
 * It is kept for the next run, so call this while holding the folder's lock.
 */
export function keepSeed(folder: string, given?: number): number {
  const path = join(folder, "seed.json");
  const kept = readStored(path, SEED);
  const seed = given ?? kept?.seed ?? secretSeed();
  if (seed !== kept?.seed) writeStored(path, SEED, { seed }, { durable: true });
  return seed;
}
