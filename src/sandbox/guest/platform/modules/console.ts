import {
  canPrint,
  canPrintError,
  currentTime,
  isAnythingForbidden,
  notePrinter,
  print,
  printError,
  printStyle,
  roomToPrint,
  show,
  withMissing,
} from "gradebox:runtime";
import type { InspectOptions } from "node:util";
import { arePlain, format, inspect } from "../format.js";
import { holdsMoreThan } from "../inspected-size.js";
import { load } from "../lazy.js";

type Values = unknown[];

let indent = "";
const counts = new Map<string, number>();
const started = new Map<string, number>();

const plain = (value: unknown): string => (typeof value === "string" ? value : show(value));

/** A line with its values written as a failure shows them. */
function showLine(values: Values): string {
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
  const filled = first.replace(/%[sdifoO%]/g, (mark) => {
    if (mark === "%%") return "%";
    return rest.length > 0 ? plain(rest.shift()) : mark;
  });
  return [filled, ...rest.map(plain)].join(" ");
}

/** Printing never costs a point: it cannot throw, and past the allowance it does no work. */
function printLine(
  values: Values,
  inNode: (values: Values) => string = (all) => format(...all),
  isError = false,
): void {
  if (!(isError ? canPrintError() : canPrint())) return;
  // Formatting uses built-ins too, and must not be taken for the student's use of a forbidden one.
  if (isAnythingForbidden()) return;
  try {
    // Node's form of a vast value would take long to write, and only its start would be kept.
    const isNode = printStyle() === "node" && !holdsMoreThan(roomToPrint(), values);
    const text = isNode ? inNode(values) : showLine(values);
    (isError ? printError : print)(
      `${indent ? indent + text.replaceAll("\n", `\n${indent}`) : text}\n`,
    );
  } catch {
    // A value that cannot be shown is left out.
  }
}

/** For the methods that are silent in the "show" style. */
function report(...values: Values): void {
  if (printStyle() === "node") printLine(values);
}

function labelOf(label: unknown = "default"): string {
  return arePlain([label]) ? String(label) : "[object Object]";
}

function timeLog(given?: unknown, ...values: Values): void {
  const label = labelOf(given);
  if (!started.has(label)) return;
  const time = currentTime() - started.get(label)!;
  report("%s:", label, time < 1000 ? `${time}ms` : `${(time / 1000).toFixed(3)}s`, ...values);
}

function group(...values: Values): void {
  if (printStyle() !== "node" || !canPrint()) return;
  if (values.length > 0) printLine(values);
  indent += "  ";
}

const log = (...values: Values): void => printLine(values);
const error = (...values: Values): void => printLine(values, undefined, true);
const nothing = (): void => {};
notePrinter(log);
notePrinter(error);

const console = {
  log,
  info: log,
  debug: log,
  warn: error,
  error,
  dirxml: log,
  trace: (...values: Values) => printLine(values, (all) => `Trace: ${format(...all)}`, true),
  dir: (...values: Values) =>
    printLine(values, ([value, options]) =>
      inspect(value, { customInspect: false, ...(options as InspectOptions) }),
    ),
  table: (...values: Values) =>
    printLine(values, ([data, columns]) =>
      arePlain([data])
        ? format(data)
        : load("node:internal/table").table(data as object, columns as string[]),
    ),
  assert(holds?: unknown, ...values: Values): void {
    if (holds || printStyle() !== "node") return;
    if (typeof values[0] === "string") error(`Assertion failed: ${values[0]}`, ...values.slice(1));
    else error("Assertion failed", ...values);
  },
  count(given?: unknown): void {
    if (!canPrint()) return;
    const label = labelOf(given);
    counts.set(label, (counts.get(label) ?? 0) + 1);
    report(`${label}: ${counts.get(label)}`);
  },
  countReset: (label?: unknown) => void counts.delete(labelOf(label)),
  group,
  groupCollapsed: group,
  groupEnd: () => void (indent = indent.slice(2)),
  time(label?: unknown): void {
    if (!started.has(labelOf(label))) started.set(labelOf(label), currentTime());
  },
  timeLog,
  timeEnd(label?: unknown): void {
    timeLog(label);
    started.delete(labelOf(label));
  },
  // These do nothing in Node either, without a terminal or a debugger.
  clear: nothing,
  profile: nothing,
  profileEnd: nothing,
  timeStamp: nothing,
};

export default withMissing("console", console, {
  "Use the global console.": "Console context createTask",
});
