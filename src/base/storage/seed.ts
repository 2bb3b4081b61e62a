import { join } from "node:path";
import { secretSeed } from "../seeds.js";
import { firstFormat, readStored, writeStored } from "./stored.js";

const SEED = firstFormat<{ seed: number }>(({ seed }) => Number.isSafeInteger(seed));

export interface SeedRequest {
  /** From `--seed`. */
  seed?: number;
  /** Hears that the folder's seed has changed. */
  onNote?: (note: string) => void;
}

export interface SeedChoice {
  seed: number;
  /** Keeps it for the next run, and announces it if it takes another's place. */
  keep(): void;
}

/**
 * The seed for a run in `folder`: the one given, else the one kept there, else a new secret.
 * `earlier` is the seed of the work that the folder holds, or "unknown" if that work does not say.
 */
export function chooseSeed(
  folder: string,
  { seed: given, onNote }: SeedRequest,
  earlier?: number | "unknown",
): SeedChoice {
  const path = join(folder, "seed.json");
  const kept = readStored(path, SEED)?.seed;
  const seed = given ?? kept ?? secretSeed();
  const old = kept ?? earlier;
  const keep = (): void => {
    if (seed !== kept) writeStored(path, SEED, { seed }, { durable: true });
    if (old === undefined || old === seed) return;
    const change =
      given === undefined
        ? `${path} is gone, so a new seed was drawn.`
        : `--seed ${seed} replaces the seed kept in ${folder}.`;
    const wayBack = old === "unknown" ? "" : ` To go back, run this again with --seed ${old}.`;
    onNote?.(`${change} Results may differ from the earlier ones.${wayBack}`);
  };
  return { seed, keep };
}

/** Chooses the seed and keeps it, so call this while holding the folder's lock. */
export function keepSeed(
  folder: string,
  request: SeedRequest,
  earlier?: number | "unknown",
): number {
  const { seed, keep } = chooseSeed(folder, request, earlier);
  keep();
  return seed;
}
