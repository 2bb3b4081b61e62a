import {
  addTask,
  addTick,
  canPrint,
  canPrintError,
  print,
  printError,
  takeStdin,
} from "gradebox:runtime";
import EventEmitter from "node:events";
import type { Readable } from "node:stream";
import { wrongType } from "./errors.js";
import { load } from "./lazy.js";

/** Enough of a Writable for `pipe`, without the cost of loading streams for a line of output. */
export class Output extends EventEmitter {
  readonly writable = true;

  constructor(readonly fd: number) {
    super();
  }

  write(chunk: unknown, ...rest: unknown[]): boolean {
    const [hasRoom, put] = this.fd === 2 ? [canPrintError, printError] : [canPrint, print];
    if (typeof chunk === "string") put(chunk);
    else if (!(chunk instanceof Uint8Array)) {
      throw wrongType(
        "chunk",
        "of type string or an instance of Buffer, TypedArray, or DataView",
        chunk,
      );
    } else if (hasRoom()) put(load("node:buffer").Buffer.from(chunk).toString());
    const done = rest[rest.length - 1];
    if (typeof done === "function") addTick(() => done());
    return true;
  }

  end(chunk?: unknown): this {
    if (chunk !== undefined && typeof chunk !== "function") this.write(chunk);
    addTick(() => this.emit("finish"));
    return this;
  }

  setDefaultEncoding(): this {
    return this;
  }

  cork(): void {}

  uncork(): void {}
}

/** The whole text comes in one piece, as a short input does through a pipe. */
export function openStdin(): Readable {
  const stdin = new (load("node:stream").Readable)({
    read(): void {
      addTask("io", () => this.push(takeStdin() || null));
    },
  });
  return Object.assign(stdin, { fd: 0, ref: () => stdin, unref: () => stdin });
}
