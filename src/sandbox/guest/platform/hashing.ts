import type { CHash } from "@noble/hashes/utils.js";
import { addTask, missingMessage } from "gradebox:runtime";
import { nodeError, wrongType } from "./errors.js";
import { load } from "./lazy.js";

type Data = string | ArrayBufferView | ArrayBuffer;
type State = { update(bytes: Uint8Array): unknown; digest(): Uint8Array; clone(): State };

function bytesOf(data: Data, encoding?: BufferEncoding): Buffer {
  const { Buffer } = load("node:buffer");
  if (typeof data === "string") return Buffer.from(data, encoding);
  if (data instanceof ArrayBuffer) return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw wrongType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

const getHashes = (): string[] => Object.keys(load("node:internal/hashes").algorithms);

function algorithm(name: string): CHash {
  const key = name.toLowerCase().replace("-", "");
  if (getHashes().includes(key)) return load("node:internal/hashes").algorithms[key as "md5"];
  throw new Error(missingMessage(`hash named "${name}"`, `Use one of ${getHashes().join(", ")}.`));
}

class Hash {
  #state: State | undefined;

  constructor(state: State) {
    this.#state = state;
  }

  #open(): State {
    if (this.#state) return this.#state;
    throw nodeError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
  }

  update(data: Data, encoding?: BufferEncoding): this {
    this.#open().update(bytesOf(data, encoding));
    return this;
  }

  copy(): Hash {
    return new Hash(this.#open().clone());
  }

  digest(encoding: BufferEncoding | "buffer" = "buffer"): Buffer | string {
    const bytes = bytesOf(this.#open().digest());
    this.#state = undefined;
    return encoding === "buffer" ? bytes : bytes.toString(encoding);
  }
}

const createHash = (name: string): Hash => new Hash(algorithm(name).create());

function pbkdf2Sync(
  password: Data,
  salt: Data,
  rounds: number,
  length: number,
  name: string,
): Buffer {
  const { pbkdf2 } = load("node:internal/hashes");
  const options = { c: rounds, dkLen: length };
  return bytesOf(pbkdf2(algorithm(name), bytesOf(password), bytesOf(salt), options));
}

export const hashing = {
  getHashes,
  createHash,
  createHmac: (name: string, key: Data) =>
    new Hash(load("node:internal/hashes").hmac.create(algorithm(name), bytesOf(key))),
  hash: (name: string, data: Data, encoding: BufferEncoding = "hex") =>
    createHash(name).update(data).digest(encoding),
  pbkdf2Sync,
  pbkdf2(...args: [...Parameters<typeof pbkdf2Sync>, (error: null, key: Buffer) => void]): void {
    const [password, salt, rounds, length, name, done] = args;
    const key = pbkdf2Sync(password, salt, rounds, length, name);
    addTask("io", () => done(null, key));
  },
  timingSafeEqual(a: Data, b: Data): boolean {
    if (bytesOf(a).length === bytesOf(b).length) return bytesOf(a).equals(bytesOf(b));
    const text = "Input buffers must have the same byte length";
    throw nodeError(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", text);
  },
};

export async function digest(kind: string | { name: string }, data: Data): Promise<ArrayBuffer> {
  const bytes = createHash(typeof kind === "string" ? kind : kind.name)
    .update(data)
    .digest();
  return new Uint8Array(bytes as Buffer).buffer;
}
