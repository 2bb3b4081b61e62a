import { Buffer } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import { missingMessage } from "gradebox:runtime";
import { nodeError, wrongType } from "../errors.js";

class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(text: unknown = ""): Uint8Array {
    return new Uint8Array(Buffer.from(`${text}`));
  }

  encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
    let [read, written] = [0, 0];
    for (const character of text) {
      const bytes = Buffer.from(character);
      if (written + bytes.length > target.length) break;
      target.set(bytes, written);
      read += character.length;
      written += bytes.length;
    }
    return { read, written };
  }
}

const ENCODINGS: [labels: RegExp, name: string, inBuffer: BufferEncoding][] = [
  [/^utf-?8$/i, "utf-8", "utf8"],
  [/^utf-16(le)?$/i, "utf-16le", "utf16le"],
  [/^(latin1|(us-)?ascii|iso-8859-1|windows-1252)$/i, "windows-1252", "latin1"],
];
/** Bytes 128 to 159, where Windows-1252 departs from Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function bytesOf(input: unknown): Buffer {
  if (input instanceof ArrayBuffer) return Buffer.from(input);
  if (ArrayBuffer.isView(input))
    return Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  throw wrongType("input", "an instance of ArrayBuffer or ArrayBufferView", input);
}

class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  readonly #inBuffer: BufferEncoding;
  /** Holds the start of a character that a streamed piece ended in. */
  #decoder: StringDecoder | undefined;
  #isAtStart = true;
  #unchecked: Buffer = Buffer.alloc(0);

  constructor(label = "utf-8", options: TextDecoderOptions = {}) {
    const known = ENCODINGS.find(([labels]) => labels.test(label.trim()));
    if (!known) {
      const text = missingMessage(`decoder for "${label}"`, "Use utf-8, utf-16le or latin1.");
      throw nodeError(RangeError, "ERR_ENCODING_NOT_SUPPORTED", text);
    }
    [, this.encoding, this.#inBuffer] = known;
    this.fatal = Boolean(options.fatal);
    this.ignoreBOM = Boolean(options.ignoreBOM);
  }

  decode(input: unknown = new ArrayBuffer(0), { stream = false }: TextDecodeOptions = {}): string {
    const bytes = bytesOf(input);
    const decoder = (this.#decoder ??= new StringDecoder(this.#inBuffer));
    const text = stream ? decoder.write(bytes) : decoder.end(bytes);
    const dropsMark = this.#isAtStart && !this.ignoreBOM;
    this.#isAtStart = !stream || (this.#isAtStart && text === "");
    if (!stream) this.#decoder = undefined;
    if (this.fatal && this.encoding === "utf-8") this.#requireValid(bytes, text);
    if (this.#inBuffer !== "latin1") return dropsMark ? text.replace(/^\ufeff/, "") : text;
    return text.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 128]!);
  }

  /** Valid bytes are those that their text encodes back to. */
  #requireValid(bytes: Buffer, text: string): void {
    const [given, encoded] = [Buffer.concat([this.#unchecked, bytes]), Buffer.from(text)];
    this.#unchecked = given.subarray(encoded.length);
    if (encoded.equals(given.subarray(0, encoded.length))) return;
    const message = "The encoded data was not valid for encoding utf-8";
    throw nodeError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
  }
}

export default { TextEncoder, TextDecoder };
