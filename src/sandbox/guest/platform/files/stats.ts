import { File, type Entry } from "./disk.js";

class Kind {
  readonly #isFile: boolean;

  constructor(entry: Entry) {
    this.#isFile = entry instanceof File;
  }

  isFile(): boolean {
    return this.#isFile;
  }

  isDirectory(): boolean {
    return !this.#isFile;
  }
}

for (const kind of ["SymbolicLink", "BlockDevice", "CharacterDevice", "FIFO", "Socket"]) {
  Object.defineProperty(Kind.prototype, `is${kind}`, { value: () => false });
}

export class Stats extends Kind {
  readonly mode: number;
  readonly size: number;

  constructor(entry: Entry) {
    super(entry);
    this.mode = entry instanceof File ? 0o100644 : 0o40755;
    this.size = entry instanceof File ? entry.bytes.length : 4096;
    for (const time of ["atime", "mtime", "ctime", "birthtime"]) {
      Object.assign(this, { [`${time}Ms`]: entry.modified, [time]: new Date(entry.modified) });
    }
  }
}

export class Dirent extends Kind {
  constructor(
    entry: Entry,
    readonly name: string,
    readonly parentPath: string,
  ) {
    super(entry);
  }
}
