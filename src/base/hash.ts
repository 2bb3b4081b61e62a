import { createHash } from "node:crypto";

/** A digest of plain data. Stored files hold these, so the way it is made must not change. */
export function hashOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 32);
}
