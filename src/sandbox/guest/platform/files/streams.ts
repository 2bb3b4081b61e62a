import { addTask, forCaller } from "gradebox:runtime";
import type { Readable, Writable } from "node:stream";
import { load } from "../lazy.js";
import { optionsOf } from "./arguments.js";
import { contents } from "./contents.js";

type Done = (error?: Error | null) => void;

/** Does the work when a disk would have answered, and passes on what it throws. */
function later(work: () => void, done: Done): void {
  addTask("io", () => {
    try {
      work();
    } catch (error) {
      return done(error as Error);
    }
    done();
  });
}

/** What both kinds of stream do first and last. */
interface Opening {
  descriptor: number;
  construct(this: Readable | Writable, done: Done): void;
  destroy(error: Error | null, done: Done): void;
}

function opening(path: unknown, flags: string): Opening {
  const open = forCaller(contents.open);
  const steps = {
    descriptor: -1,
    construct(this: Readable | Writable, done: Done): void {
      later(() => {
        this.emit("open", (steps.descriptor = open(path, flags)));
        this.emit("ready");
      }, done);
    },
    destroy(error: Error | null, done: Done): void {
      later(
        () => contents.close(steps.descriptor),
        () => done(error),
      );
    },
  };
  return steps;
}

export function createReadStream(path: unknown, rest?: unknown): Readable {
  const {
    encoding,
    flags = "r",
    start = 0,
    end = Infinity,
    highWaterMark = 65_536,
  } = optionsOf(rest);
  const file = opening(path, flags);
  let position = start;
  const stream = new (load("node:stream").Readable)({
    ...file,
    encoding: encoding ?? undefined,
    highWaterMark,
    read(size): void {
      const bytes = load("node:buffer").Buffer.alloc(
        Math.max(0, Math.min(size, end + 1 - position)),
      );
      let count = 0;
      later(
        () => (position += count = contents.read(file.descriptor, bytes, { position })),
        (error) =>
          error ? this.destroy(error) : this.push(count > 0 ? bytes.subarray(0, count) : null),
      );
    },
  });
  return Object.assign(stream, { path, close: () => stream.destroy() });
}

export function createWriteStream(path: unknown, rest?: unknown): Writable {
  const { encoding, flags = "w" } = optionsOf(rest);
  const file = opening(path, flags);
  const stream = new (load("node:stream").Writable)({
    ...file,
    defaultEncoding: encoding ?? undefined,
    writev(chunks, done): void {
      later(() => chunks.forEach(({ chunk }) => contents.write(file.descriptor, chunk)), done);
    },
  });
  return Object.assign(stream, { path, close: (done?: () => void) => stream.end(done) });
}
