import { forgetReadings } from "./clock.js";
import { encodeContent } from "./handles.js";
import { decodeInput } from "./inputs.js";
import { countDraw } from "./loops.js";

const { parse } = JSON;
const { apply } = Reflect;
const RealArray = Array;
const { fill, forEach } = Array.prototype;
/** Results that are whole numbers below this are counted without a lookup. */
const SMALL = 512;

interface Counter {
  text: string;
  count: number;
}

/** Calls `run` many times, and returns each distinct result with its count, encoded. */
export function tally(
  run: (...args: unknown[]) => unknown,
  argsText: string,
  draws: number,
): string {
  // An argument that can be changed is rebuilt for every call.
  const shared = /^\[[^[{]*\]$/.test(argsText) ? decodeInput(parse(argsText)) : null;
  const rows: Counter[] = [];
  const small = new Array<Counter | undefined>(SMALL);
  const [primitives, compounds] = [new Map<unknown, Counter>(), new Map<unknown, Counter>()];

  function counterFor(result: unknown): Counter {
    const isCompound = typeof result === "object" && result !== null;
    const counters = isCompound ? compounds : primitives;
    const key = isCompound ? encodeContent(result) : result;
    let counter = counters.get(key);
    if (!counter) {
      counter = { text: isCompound ? (key as string) : encodeContent(result), count: 0 };
      counters.set(key, counter);
      rows.push(counter);
    }
    return counter;
  }

  // A loop of our own would get hot, and be compiled at length for each student. A built-in is not.
  apply(forEach, apply(fill, new RealArray(draws), [0]), [
    () => {
      countDraw();
      forgetReadings();
      const result = apply(run, undefined, shared ?? decodeInput(parse(argsText)));
      const isSmall = typeof result === "number" && (result & (SMALL - 1)) === result;
      (isSmall ? (small[result] ??= counterFor(result)) : counterFor(result)).count++;
    },
  ]);
  return `[${rows.map(({ text, count }) => `[${text},${count}]`).join(",")}]`;
}
