// What Node has and the sandbox lacks, with what to use instead. Host and guest both read this.
import { V8_ERRORS } from "./v8-errors.js";

/** Each piece of advice, with the names that it is for, separated by spaces. */
export type AdviceTable = Record<string, string>;

export const NO_NETWORK =
  "Nothing here reaches a network: take the data as an argument, or from a file.";
export const ONE_THREAD = "Code runs on one thread here: call the function directly.";
export const NO_MACHINE = "It is about the real machine, which is out of reach: leave it out.";
export const USE_BUFFER = "Use a string, a Buffer or a Uint8Array.";
const USE_STREAM = 'Use the streams of "node:stream", or an async generator.';
export const USE_NOW = "Use performance.now(), mark() and measure().";

const MODULES: AdviceTable = {
  [NO_NETWORK]: "dgram dns http http2 https net tls",
  [ONE_THREAD]: "child_process cluster worker_threads",
  [NO_MACHINE]: "ffi inspector repl sea trace_events v8 wasi",
  [USE_STREAM]: "stream",
  "Pass the values that a function needs as its arguments.": "async_hooks domain",
  'Use an EventEmitter from "node:events".': "diagnostics_channel",
  'Use "constants" from "node:fs".': "constants",
  'Paths here are written with "/": use "node:path".': "path",
  "Use URL and URLSearchParams.": "punycode querystring",
  'Keep the data in a Map, or in a file with "node:fs".': "sqlite",
  'Use "node:util".': "sys",
  "Keep tests in a file of their own, which the graded file does not import.": "test",
  "Use a function, or new Function().": "vm",
  "Keep the data uncompressed.": "zlib",
};

const OF_PAGES =
  "window document alert confirm prompt localStorage sessionStorage requestAnimationFrame";
/** These globals get advice too, though Node lacks them as the sandbox does. */
export const BROWSER_GLOBALS = `${OF_PAGES} XMLHttpRequest Worker`.split(" ");

const GLOBALS: AdviceTable = {
  [NO_NETWORK]: "fetch FormData Headers Request Response WebSocket CloseEvent XMLHttpRequest",
  [ONE_THREAD]: "BroadcastChannel MessageChannel MessageEvent MessagePort Worker",
  [NO_MACHINE]: "navigator Navigator",
  [USE_BUFFER]: "Blob File",
  [USE_STREAM]:
    "ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest " +
    "ReadableByteStreamController ReadableStreamDefaultController WritableStream " +
    "WritableStreamDefaultController WritableStreamDefaultWriter TransformStream " +
    "TransformStreamDefaultController ByteLengthQueuingStrategy CountQueuingStrategy " +
    "TextEncoderStream TextDecoderStream CompressionStream DecompressionStream",
  [USE_NOW]:
    "Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver " +
    "PerformanceObserverEntryList PerformanceResourceTiming",
  'Use the functions of "node:crypto".': "Crypto CryptoKey SubtleCrypto",
  "Use an ArrayBuffer.": "SharedArrayBuffer",
  "Use a Float32Array.": "Float16Array",
  "Use Date.": "Temporal",
  "Use URL and a regular expression.": "URLPattern",
  "Write it in TypeScript or JavaScript.": "WebAssembly",
  "It belongs to browsers, and this code runs as in Node: use arguments, results and console.log.":
    OF_PAGES,
};

/** The globals that Node has and the sandbox may lack. */
export function absentGlobals(): string[] {
  const all = Object.values(GLOBALS).join(" ").split(" ");
  return all.filter((name) => !BROWSER_GLOBALS.includes(name));
}

/** Built-ins of Node 24 that cannot be added to an earlier engine. */
const ONLY_IN_NODE_24: AdviceTable = {
  "Use slice().": "transfer transferToFixedLength",
  "Use getFloat32 and setFloat32.": "getFloat16 setFloat16",
  "Use a replacer that returns a string.": "rawJSON isRawJSON",
  "Use Intl.NumberFormat with a unit.": "DurationFormat",
  "Use the locale's fields.":
    "getCalendars getCollations getHourCycles getNumberingSystems getTextInfo getTimeZones getWeekInfo",
};

export function adviceFor(table: AdviceTable, name: string): string | undefined {
  return Object.keys(table).find((advice) => table[advice]!.split(" ").includes(name));
}

/** What to use for one of Node's modules that the catalogue lacks, named without "node:". */
export function adviceForModule(name: string): string | undefined {
  return adviceFor(MODULES, name.split("/")[0]!);
}

/** The missing built-in behind one of V8's errors, if there is one, and what to use instead. */
export function missingBehind(
  error: string,
): { name: string; isGlobal: boolean; advice: string } | undefined {
  const global = V8_ERRORS.notDefined.exec(error)?.[1];
  const name = global ?? V8_ERRORS.notCallable.exec(error)?.[1];
  const advice = name && adviceFor(global ? GLOBALS : ONLY_IN_NODE_24, name);
  return advice ? { name, isGlobal: global !== undefined, advice } : undefined;
}
