import { kindOf } from "./compare.js";

/** A value's types without its contents, such as `{cells:[number],done:boolean}`. */
export function shapeOf(value: unknown, depth = 0): string {
  const kind = kindOf(value);
  if (depth > 5) return kind;
  const inner = (item: unknown): string => shapeOf(item, depth + 1);
  if (kind === "array") return `[${[...new Set(Array.from(value as unknown[], inner))].sort()}]`;
  if (kind !== "object") return kind;
  const fields = Object.entries(value as object).map(([name, item]) => `${name}:${inner(item)}`);
  return `{${fields.sort()}}`;
}
