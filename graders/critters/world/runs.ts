// Whole numbers as short text. A number takes five bits to a letter, with a sixth for "more follow",
// and a repeated number is written once, with its count.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

function spell(number: number): string {
  return number < 32 ? LETTERS[number]! : LETTERS[32 + (number & 31)]! + spell(number >> 5);
}

export class RunWriter {
  #text = "";
  #value = 0;
  #count = 0;

  add(value: number): void {
    if (value !== this.#value) {
      this.#text = this.toString();
      this.#value = value;
      this.#count = 0;
    }
    this.#count++;
  }

  toString(): string {
    if (this.#count === 0) return this.#text;
    if (this.#count === 1) return this.#text + spell(2 * this.#value);
    return this.#text + spell(2 * this.#value + 1) + spell(this.#count);
  }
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
