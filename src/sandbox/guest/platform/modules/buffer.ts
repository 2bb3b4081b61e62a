import { Buffer, kMaxLength } from "buffer/index.js";
import { withMissing } from "gradebox:runtime";
import { USE_BUFFER } from "../../../../base/node/missing.js";
import { INSPECT, load } from "../lazy.js";

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** The library decodes both alphabets under the name "base64", and knows no "base64url". */
function acceptUrlAlphabet(owner: object, name: string): void {
  const methods = owner as Record<string, Method>;
  const method = methods[name]!;
  methods[name] = function (first, ...rest) {
    return method.call(this, first, ...rest.map((arg) => (arg === "base64url" ? "base64" : arg)));
  };
}

for (const name of ["from", "alloc", "byteLength"]) acceptUrlAlphabet(Buffer, name);
for (const name of ["write", "fill", "indexOf"]) acceptUrlAlphabet(Buffer.prototype, name);

const { isEncoding } = Buffer;
Buffer.isEncoding = (name): name is BufferEncoding => name === "base64url" || isEncoding(name);

const { toString } = Buffer.prototype as Buffer;
Buffer.prototype.toString = function (this: Buffer, encoding?: BufferEncoding, ...range: number[]) {
  if (encoding !== "base64url") return toString.call(this, encoding, ...range);
  const text = toString.call(this, "base64", ...range);
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
};

Buffer.prototype[INSPECT] = function (this: Buffer): string {
  const shown = this.toString("hex", 0, 50).replace(/..(?!$)/g, "$& ");
  const more = this.length - 50;
  return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? "s" : ""}` : ""}>`;
};

const invalid = (text: string): Error =>
  new (load("node:internal/events").DOMException)(text, "InvalidCharacterError");

function btoa(given: unknown): string {
  const text = `${given}`;
  if (/[\u0100-\uffff]/.test(text)) throw invalid("Invalid character");
  return Buffer.from(text, "latin1").toString("base64");
}

function atob(given: unknown): string {
  const padded = `${given}`.replace(/[\t\n\f\r ]/g, "");
  const text = padded.length % 4 === 0 ? padded.replace(/==?$/, "") : padded;
  if (/[^A-Za-z\d+/]/.test(text)) throw invalid("Invalid character");
  if (text.length % 4 === 1) throw invalid("The string to be decoded is not correctly encoded.");
  return Buffer.from(text, "base64").toString("latin1");
}

const kStringMaxLength = 2 ** 29 - 24;
const buffer = {
  Buffer,
  atob,
  btoa,
  isAscii: (bytes: Uint8Array) => Buffer.from(bytes).every((byte) => byte < 128),
  isUtf8: (bytes: Uint8Array) =>
    Buffer.from(Buffer.from(bytes).toString()).equals(Buffer.from(bytes)),
  kMaxLength,
  kStringMaxLength,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: kStringMaxLength },
  INSPECT_MAX_BYTES: 50,
};

export default withMissing("buffer", buffer, {
  [USE_BUFFER]: "Blob File SlowBuffer resolveObjectURL",
  "Use Buffer.from(bytes.toString(from), to).": "transcode",
});
