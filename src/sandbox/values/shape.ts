import { kindOf } from "./kinds.js";
import { liveOf } from "./live.js";

/** Bounds the work, however large the value is. */
const MAX_VALUES = 100_000;

/** A value's types without its contents, such as `{cells:[number],done:boolean}`. */
export function shapeOf(root: unknown): string {
  let budget = MAX_VALUES;
  function shape(value: unknown, depth: number): string {
    if (liveOf(value)) return `live ${typeof value}`;
    const kind = kindOf(value);
    if (depth > 5 || budget-- <= 0) return kind;
    const inner = (item: unknown): string => shape(item, depth + 1);
    if (kind === "array") return `[${[...new Set(Array.from(value as unknown[], inner))].sort()}]`;
    if (kind !== "object") return kind;
    const fields = Object.entries(value as object).map(([name, item]) => `${name}:${inner(item)}`);
    return `{${fields.sort()}}`;
  }
  return shape(root, 0);
}
