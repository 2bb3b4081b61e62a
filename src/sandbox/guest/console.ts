// What the code has printed. `console` itself is a platform module.
import type { LoadRequest } from "./protocol.js";

const { apply } = Reflect;
const { slice } = String.prototype;

let printed = "";
let allowance = 0;
let style: LoadRequest["printStyle"] = "node";

export function allowPrinting(characters: number): void {
  allowance = characters;
}

/** Starts a load. */
export function resetConsole(printStyle: LoadRequest["printStyle"]): void {
  style = printStyle;
}

export function printStyle(): LoadRequest["printStyle"] {
  return style;
}

/** The characters that may still be printed. */
export function roomToPrint(): number {
  return allowance;
}

/** False past the allowance, when nothing need be formatted. */
export function canPrint(): boolean {
  return allowance > 0;
}

export function print(text: string): void {
  if (allowance <= 0) return;
  const kept: string = apply(slice, text, [0, allowance]);
  allowance -= kept.length;
  printed += kept;
}

export function takePrinted(): string {
  const text = printed;
  printed = "";
  return text;
}

export function hasPrinted(): boolean {
  return printed !== "";
}
