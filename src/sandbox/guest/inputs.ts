import { decode } from "../../values/decode.js";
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
