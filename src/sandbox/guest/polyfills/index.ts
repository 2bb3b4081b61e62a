// Node 24's built-ins, for Node 20 and 22. Every context pays for these, which rules out core-js:
// it takes 28 ms in a new isolate and 3.5 ms in each further context, and keeps a global store.
import { fillCollections } from "./collections.js";
import { fill, isObject } from "./define.js";
import { fillDisposal } from "./disposal.js";
import { fillIterators } from "./iterators.js";

const { toString } = Object.prototype;

function escapeCharacter(character: string): string {
  if ("^$\\.*+?()[]{}|/".includes(character)) return `\\${character}`;
  const control = "\t\n\v\f\r".indexOf(character);
  if (control >= 0) return `\\${"tnvfr"[control]}`;
  const code = character.charCodeAt(0);
  return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16)}`;
}

/** The nearest number with 11 significant bits, ties going to the even one. */
function f16round(value: unknown): number {
  const number = +(value as number);
  const size = Math.abs(number);
  if (size === 0 || !Number.isFinite(size)) return number;
  if (size >= 65_520) return number * Infinity;
  const unit = 2 ** (Math.max(Math.floor(Math.log2(size)), -14) - 10);
  // Adding 2 ** 52 units leaves no bits for a fraction of one, so the processor rounds.
  return Math.sign(number) * (size + unit * 2 ** 52 - unit * 2 ** 52);
}

export function installPolyfills(): void {
  fillIterators();
  fillCollections();
  fillDisposal();
  fill(Promise, {
    withResolvers(this: PromiseConstructor): object {
      let resolve, reject;
      const promise = new this((...settlers) => ([resolve, reject] = settlers));
      return { promise, resolve, reject };
    },
    try(this: PromiseConstructor, run: (...args: unknown[]) => unknown, ...args: unknown[]) {
      return new this((resolve) => resolve(run(...args)));
    },
  });
  fill(RegExp, {
    escape(text: unknown): string {
      if (typeof text !== "string") throw new TypeError("Input argument must be a string");
      return text.replace(/^[a-zA-Z\d]|[!-/:-@[-^`{-~\s\ud800-\udfff]/gu, (each) =>
        escapeCharacter(each),
      );
    },
  });
  fill(Error, {
    isError(value: unknown): boolean {
      if (!isObject(value)) return false;
      const isTagged = Symbol.toStringTag in value;
      return isTagged ? value instanceof Error : toString.call(value) === "[object Error]";
    },
  });
  fill(Math, { f16round: (value: unknown) => f16round(value) });
}
