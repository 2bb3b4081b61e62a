// Whole numbers as short text. A number takes five bits to a letter, with a sixth for "more follow",
// and a repeated number is written once, with its count.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const CODES = Uint8Array.from(LETTERS, (letter) => letter.charCodeAt(0));
const decoder = new TextDecoder();
/** Shared by all calls, as a tournament writes every move of every game. */
let spelt = new Uint8Array(0);

/** Returns where the next number goes. */
function spell(number: number, at: number): number {
  for (; number >= 32; number >>= 5) spelt[at++] = CODES[32 + (number & 31)]!;
  spelt[at] = CODES[number]!;
  return at + 1;
}

/** Each value stands once, or as many times as `counts` says. */
export function writeRuns(values: ArrayLike<number>, counts?: number[]): string {
  // A number takes seven letters at most.
  const room = 14 * values.length;
  if (spelt.length < room) spelt = new Uint8Array(room);
  let length = 0;
  for (let at = 0; at < values.length;) {
    const value = values[at]!;
    let count = 0;
    for (; at < values.length && values[at] === value; at++) count += counts ? counts[at]! : 1;
    length = count === 1 ? spell(2 * value, length) : spell(count, spell(2 * value + 1, length));
  }
  return decoder.decode(spelt.subarray(0, length));
}

export function readRuns(text: string): Int32Array {
  let at = 0;
  const read = (): number => {
    const letter = LETTERS.indexOf(text[at++]!);
    return letter < 32 ? letter : letter - 32 + 32 * read();
  };
  const values: number[] = [];
  while (at < text.length) {
    const head = read();
    for (let count = head & 1 ? read() : 1; count > 0; count--) values.push(head >> 1);
  }
  return Int32Array.from(values);
}
