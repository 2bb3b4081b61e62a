import type { Color } from "../../../assignments/critters/critter.js";

const GRAY = [128, 128, 128];
const isChannel = (value: unknown): boolean => typeof value === "number" && value === (value & 255);

/** A `Color` that is gray where the real one would throw, so that a bad colour stops nothing else. */
export function forgiving({ Color: Strict }: { Color: typeof Color }): { Color: unknown } {
  function Color(...given: unknown[]): unknown {
    const channels = [given[0], given[1], given[2]];
    const isPlain = new.target === undefined || new.target === Color;
    const made = channels.every(isChannel) ? channels : GRAY;
    return Reflect.construct(Strict, made, isPlain ? Strict : new.target);
  }
  return { Color: Object.assign(Color, { prototype: Strict.prototype }, Strict) };
}
