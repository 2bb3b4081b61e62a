import type { News } from "../protocol.js";

/** A page in a background tab is silent, and its marker may only be reading the handout. */
const STAYS_MS = 120_000;

/** Whose work each marker at one desk has open. Nothing is stored, and nothing is locked. */
export class Presence {
  private readonly seen = new Map<string, { student: string; at: number }>();

  /** Notes where `marker` is, and says where the others are. */
  meet(marker: string, student: string | undefined, now = Date.now()): News["others"] {
    if (student !== undefined) this.seen.set(marker, { student, at: now });
    return [...this.seen]
      .filter(([other, { at }]) => other !== marker && now - at < STAYS_MS)
      .map(([other, place]) => ({ marker: other, student: place.student }));
  }
}
