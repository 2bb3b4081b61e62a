import type { InspectOptions } from "node:util";
import { load } from "./lazy.js";

type Util = typeof import("node:util");

const library = (): Util => load("node:internal/inspect");

export function inspect(value: unknown, options?: InspectOptions): string {
  return library().inspect(value, options);
}

function isPlain(value: unknown): boolean {
  return value === null || (typeof value !== "object" && typeof value !== "function");
}

export function arePlain(values: unknown[]): boolean {
  for (let index = 0; index < values.length; index++) if (!isPlain(values[index])) return false;
  return true;
}

function plainText(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Node's `util.format`. Most lines hold only text and numbers, and those load no library. */
export function format(...values: unknown[]): string {
  const hasMarks = values.length > 1 && typeof values[0] === "string" && values[0].includes("%");
  if (hasMarks || !arePlain(values)) return library().format(...values);
  return values.map(plainText).join(" ");
}
