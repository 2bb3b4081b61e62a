import { createHash, randomBytes, randomInt } from "node:crypto";

/** A seed too large to find by trying, yet exact as a JSON number. */
export function secretSeed(): number {
  return Number(randomBytes(8).readBigUInt64BE() >> 11n);
}

/** A seed for one student's own run. It is no secret, so it is short enough to type. */
export function casualSeed(): number {
  return randomInt(1, 1_000_000);
}

/** A 31-bit seed for one purpose. It reveals neither `seed` nor the seeds of other purposes. */
export function deriveSeed(seed: number, ...purpose: (string | number)[]): number {
  const digest = createHash("sha256")
    .update(JSON.stringify([seed, ...purpose]))
    .digest();
  return digest.readUInt32BE() >>> 1;
}
