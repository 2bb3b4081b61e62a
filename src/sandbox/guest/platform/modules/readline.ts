import type { Writable } from "node:stream";
import { withMissing } from "gradebox:runtime";
import { load, PROMISIFY, withLazy } from "../lazy.js";
import { LineReader } from "../line-reader.js";

type Answer = (line: string) => void;

class Interface extends LineReader {
  question(query: string, options: Answer | { signal?: AbortSignal }, answer?: Answer): void {
    if (typeof options === "function") this.ask(query, options);
    else if (answer) this.ask(query, answer, options?.signal);
  }
}

Object.assign(Interface.prototype.question, {
  [PROMISIFY](this: Interface, query: string): Promise<string> {
    return new Promise((resolve) => this.question(query, resolve));
  },
});

function control(stream: Writable | undefined, codes: string[], done: unknown): boolean {
  const text = codes.map((code) => `\x1b[${code}`).join("");
  return stream?.write(text, typeof done === "function" ? () => done() : undefined) ?? true;
}

function move(count: number, back: string, on: string): string[] {
  return count ? [`${Math.abs(count)}${count < 0 ? back : on}`] : [];
}

const readline = {
  Interface,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new Interface(...args),
  clearLine: (stream: Writable, side: number, done?: unknown) =>
    control(stream, [side < 0 ? "1K" : side > 0 ? "0K" : "2K"], done),
  clearScreenDown: (stream: Writable, done?: unknown) => control(stream, ["0J"], done),
  cursorTo: (stream: Writable, x: number, y?: unknown, done = y) =>
    control(stream, [typeof y === "number" ? `${y + 1};${x + 1}H` : `${x + 1}G`], done),
  moveCursor: (stream: Writable, x: number, y: number, done?: unknown) =>
    control(stream, [...move(x, "D", "C"), ...move(y, "A", "B")], done),
};
withLazy(readline, { promises: () => load("node:readline/promises") });

export default withMissing("readline", readline, {
  "There is no keyboard here: read whole lines with createInterface.": "emitKeypressEvents",
});
