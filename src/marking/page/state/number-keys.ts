import type { SavedInUse } from "../../protocol.js";
import { Kept } from "./kept.js";

export const DIGITS = [..."123456789"];

/**
 * Which saved comment each number key applies. A key keeps its comment, even a retired one, until
 * the marker frees it. So nothing that another marker does can change what a key means.
 */
export class NumberKeys extends Kept<string> {
  keyOf({ id }: SavedInUse): string | undefined {
    return DIGITS.find((digit) => this.get(digit) === id);
  }

  /** Gives the free keys to the oldest saved comments that have none. */
  dealTo(saved: readonly SavedInUse[]): void {
    for (const one of saved) {
      const free = DIGITS.find((digit) => this.get(digit) === undefined);
      if (free && !one.retired && !this.keyOf(one)) this.set(free, one.id);
    }
  }
}
