// Takes in what a command prints and reports, in bounded memory.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const KEPT_AT_EACH_END = 32 * 1024;

export class Printed {
  bytes = 0;
  #start = Buffer.alloc(0);
  #end = Buffer.alloc(0);

  add(chunk: Buffer): void {
    this.bytes += chunk.length;
    const room = KEPT_AT_EACH_END - this.#start.length;
    if (room > 0) this.#start = Buffer.concat([this.#start, chunk.subarray(0, room)]);
    this.#end = Buffer.concat([this.#end, chunk.subarray(room)]).subarray(-KEPT_AT_EACH_END);
  }

  text(): string {
    const gap = this.bytes > 2 * KEPT_AT_EACH_END ? "\n…\n" : "";
    return Buffer.concat([this.#start, Buffer.from(gap), this.#end]).toString();
  }
}

/** The file is opened before the command starts, so nothing that is put in its place is read. */
export class ReportFile {
  bytes = 0;
  readonly #fd: number;
  readonly #decoder = new StringDecoder();
  #position = 0;
  #unfinished = "";

  constructor(path: string) {
    this.#fd = openSync(path, "r");
  }

  /** The whole lines that have been added, as far as they lie within `mostBytes` of the start. */
  newLines(mostBytes: number): string[] {
    this.bytes = Math.max(this.bytes, fstatSync(this.#fd).size);
    const wanted = Math.floor(Math.min(this.bytes, mostBytes)) - this.#position;
    if (wanted <= 0) return [];
    const buffer = Buffer.allocUnsafe(wanted);
    const read = readSync(this.#fd, buffer, 0, wanted, this.#position);
    this.#position += read;
    const lines = this.#decoder.write(buffer.subarray(0, read)).split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop()!;
    return lines.filter((line) => line !== "");
  }

  close(): void {
    closeSync(this.#fd);
  }
}
