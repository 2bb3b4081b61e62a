import { decode } from "../../values/decode.js";
import { encode } from "../../values/encode.js";
import { unguarded } from "./forbidden.js";

const evaluate = eval;

/** The objects that the host has had built, which it refers to by number. */
export const objects: unknown[] = [];

function special(tag: string, content: unknown): unknown {
  return tag === "function" ? evaluate(`(${content as string})`) : objects[content as number];
}

export function decodeInput(json: unknown): unknown[] {
  return unguarded(() => decode(json, special)) as unknown[];
}

export function encodeOutput(value: unknown): string {
  if (typeof value !== "object" || value === null) return encode(value);
  return unguarded(() => encode(value));
}
