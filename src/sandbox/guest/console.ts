import { show } from "../../values/show.js";
import { isAnythingForbidden } from "./forbidden.js";

let printed = "";
let allowance = 0;
export let printStyle: "node" | "show" = "node";

export function allowPrinting(characters: number): void {
  allowance = characters;
}

/** Starts a load. */
export function resetConsole(style: "node" | "show"): void {
  printStyle = style;
}

export function takePrinted(): string {
  const text = printed;
  printed = "";
  return text;
}

export function hasPrinted(): boolean {
  return printed !== "";
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : show(value);
}

function format(values: unknown[]): string {
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
  const filled = first.replace(/%[sdifoO%]/g, (mark) => {
    if (mark === "%%") return "%";
    return rest.length > 0 ? plain(rest.shift()) : mark;
  });
  return [filled, ...rest.map(plain)].join(" ");
}

/** Printing never costs a point: it cannot throw, and past the allowance it does no work. */
function print(...values: unknown[]): void {
  // Formatting uses built-ins too, and must not be taken for the student's use of them.
  if (allowance <= 0 || isAnythingForbidden()) return;
  try {
    const line = `${format(values)}\n`.slice(0, allowance);
    allowance -= line.length;
    printed += line;
  } catch {
    // A value that cannot be shown is left out.
  }
}

export function installConsole(): void {
  // The engine's own console has every other method, and each does nothing.
  const { console } = globalThis;
  console.log = console.info = console.debug = console.warn = console.error = print;
  console.dir = console.table = console.trace = print;
}
