import { addTask, forCaller, withMissing } from "gradebox:runtime";
import fs from "node:fs";
import { MISSING_OPERATIONS, NO_WATCHING } from "../files/missing.js";
import { load } from "../lazy.js";

type Operation = (...args: unknown[]) => unknown;
type Eventual = (...args: unknown[]) => Promise<unknown>;

/** A FileHandle stands for its descriptor. */
function eventually(name: string): Eventual {
  const operation = (fs as unknown as Record<string, Operation>)[`${name}Sync`]!;
  return async (first, ...rest) => {
    const work = forCaller(operation);
    await new Promise<void>((resolve) => addTask("io", resolve));
    return work(first instanceof FileHandle ? first.fd : first, ...rest);
  };
}

class FileHandle {
  constructor(public fd: number) {}

  readFile = eventually("readFile").bind(null, this);
  writeFile = eventually("writeFile").bind(null, this);
  appendFile = eventually("appendFile").bind(null, this);
  stat = eventually("fstat").bind(null, this);
  truncate = eventually("ftruncate").bind(null, this);
  sync = eventually("fsync").bind(null, this);

  async read(buffer: unknown, ...rest: unknown[]): Promise<object> {
    return { bytesRead: await eventually("read")(this, buffer, ...rest), buffer };
  }

  async write(buffer: unknown, ...rest: unknown[]): Promise<object> {
    return { bytesWritten: await eventually("write")(this, buffer, ...rest), buffer };
  }

  createReadStream(options?: BufferEncoding): fs.ReadStream {
    return fs.createReadStream(this.#giveUp() as never, options);
  }

  createWriteStream(options?: BufferEncoding): fs.WriteStream {
    return fs.createWriteStream(this.#giveUp() as never, options);
  }

  readLines(): AsyncIterable<string> {
    return load("node:readline").createInterface({ input: this.createReadStream() });
  }

  async close(): Promise<void> {
    await eventually("close")(this.#giveUp());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Whoever takes the descriptor closes it. */
  #giveUp(): number {
    const { fd } = this;
    this.fd = -1;
    return fd;
  }
}

withMissing("FileHandle", FileHandle.prototype, {
  "Use readFile and writeFile.": "chmod chown utimes datasync readv writev readableWebStream",
});

const NAMES =
  "access appendFile copyFile cp lstat mkdir mkdtemp readFile readdir realpath rename rm rmdir " +
  "stat truncate unlink writeFile";
const openDescriptor = eventually("open");

const promises = {
  ...Object.fromEntries(NAMES.split(" ").map((name) => [name, eventually(name)])),
  open: async (...args: unknown[]) => new FileHandle((await openDescriptor(...args)) as number),
  constants: fs.constants,
};

export default withMissing("fs.promises", promises, {
  ...MISSING_OPERATIONS,
  [NO_WATCHING]: "watch",
});
