import { addTick, withMissing } from "gradebox:runtime";
import { NO_MACHINE } from "../../../../base/node/missing.js";
import { isDeepEqual } from "../assert/deep-equal.js";
import { nodeError, requireType } from "../errors.js";
import { format } from "../format.js";
import { INSPECT, load, PROMISIFY, withLazy } from "../lazy.js";

type Callable = (this: unknown, ...args: unknown[]) => unknown;
type Util = typeof import("node:util");

const library = (): Util => load("node:internal/inspect");

// Importing `inspect`, or naming `inspect.custom`, must not yet load the library.
const inspect = Object.assign((...args: [unknown]) => library().inspect(...args), {
  custom: INSPECT,
});
for (const name of ["defaultOptions", "colors", "styles"] as const) {
  Object.defineProperty(inspect, name, {
    get: () => library().inspect[name],
    set: (value: never) => void (library().inspect[name] = value),
  });
}

function promisify(original: Callable & { [PROMISIFY]?: Callable }): Callable {
  requireType(original, "original", "function");
  if (original[PROMISIFY]) return original[PROMISIFY];
  return function (...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error: unknown, value: unknown) =>
        error ? reject(error) : resolve(value),
      );
    });
  };
}

function callbackify(original: Callable): Callable {
  requireType(original, "original", "function");
  return function (...args) {
    const callback = args.pop() as Callable;
    const falsy = (): Error =>
      nodeError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
    (original.apply(this, args) as Promise<unknown>).then(
      (value) => addTick(() => callback(null, value)),
      (error) => addTick(() => callback(error || falsy())),
    );
  };
}

/** Output is never a terminal, so there are colours only for a caller who says not to check that. */
function styleText(
  styles: string | string[],
  text: string,
  { validateStream = true } = {},
): string {
  requireType(text, "text", "string");
  if (validateStream) return text;
  return [styles].flat().reduceRight((styled, style) => {
    const [start, end] = library().inspect.colors[style]!;
    return `\x1b[${start}m${styled}\x1b[${end}m`;
  }, text);
}

const debuglog = (): Callable => Object.assign(() => {}, { enabled: false });

const util = {
  format,
  formatWithOptions: (...args: [object]) => library().formatWithOptions(...args),
  inspect,
  isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, "strict"),
  promisify: Object.assign(promisify, { custom: PROMISIFY }),
  callbackify,
  styleText,
  // eslint-disable-next-line no-control-regex -- the escape character is what it looks for
  stripVTControlCharacters: (text: string) => text.replace(/\x1b\[[\d;?]*[A-Za-z]/g, ""),
  inherits(child: Callable, parent: Callable): void {
    Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
    Object.setPrototypeOf(child.prototype, parent.prototype);
  },
  deprecate: (original: Callable) => original,
  debuglog,
  debug: debuglog,
  isArray: Array.isArray,
  toUSVString: (text: unknown) => `${text}`.replace(/\p{Surrogate}/gu, "\ufffd"),
};

withLazy(util, {
  types: () => load("node:util/types"),
  parseArgs: () => load("node:internal/parse-args").parseArgs,
  TextEncoder: () => load("node:internal/text").TextEncoder,
  TextDecoder: () => load("node:internal/text").TextDecoder,
});

export default withMissing("util", util, {
  [NO_MACHINE]:
    "convertProcessSignalToExitCode getCallSites getSystemErrorMap getSystemErrorName " +
    "getSystemErrorMessage setTraceSigInt",
  "Use an AbortController, and listen to its signal.":
    "aborted transferableAbortSignal transferableAbortController",
  "Split the text yourself.": "parseEnv MIMEType MIMEParams",
  "Use isDeepStrictEqual.": "diff",
});
