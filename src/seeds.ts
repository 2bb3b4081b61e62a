import { createHash, randomBytes } from "node:crypto";

/** A seed too large to find by trying, yet exact as a JSON number. */
export function secretSeed(): number {
  return Number(randomBytes(8).readBigUInt64BE() >> 11n);
}

/** A 31-bit seed for one purpose. It reveals neither `seed` nor the seeds of other purposes. */
export function deriveSeed(seed: number, ...purpose: (string | number)[]): number {
  const digest = createHash("sha256")
    .update(JSON.stringify([seed, ...purpose]))
    .digest();
  return digest.readUInt32BE() >>> 1;
}
