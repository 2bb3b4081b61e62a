// What the code has printed. `console` itself is a platform module.
import type { PrintStyle } from "./protocol.js";

const { apply } = Reflect;
const { slice } = String.prototype;

let printed = "";
let allowance = 0;
let style: PrintStyle = "node";

export function allowPrinting(characters: number): void {
  allowance = characters;
}

/** Starts a load. */
export function resetConsole(printStyle: PrintStyle): void {
  style = printStyle;
}

export function printStyle(): PrintStyle {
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
