import { Critter, type Color } from "../../../../assignments/critters/critter.js";

const NAMES = new Map<unknown, string>(
  Object.entries(Critter).map(([name, value]) => [value, name]),
);

/** The name of the constant that an answer is, under whatever values are in force. */
export function constantName(answer: unknown): string | undefined {
  return NAMES.get(answer);
}

export function channelsOf(answer: unknown): number[] | undefined {
  const color = answer as Partial<Color> | null | undefined;
  if (!color?.getRed || !color.getGreen || !color.getBlue) return undefined;
  const channels = [color.getRed(), color.getGreen(), color.getBlue()];
  return channels.every((value) => Number.isInteger(value) && value >= 0 && value <= 255)
    ? channels
    : undefined;
}

/** Names a missing method, which would otherwise be reported in the adapter's terms. */
export function requireMethod(critter: Critter, method: keyof Critter): Critter {
  if (typeof critter[method] === "function") return critter;
  const error = new TypeError(`${critter.constructor.name} has no method named ${method}`);
  throw Object.assign(error, { missingMethod: method });
}
