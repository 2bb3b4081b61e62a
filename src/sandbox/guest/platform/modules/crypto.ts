import { addTask, random, withMissing } from "gradebox:runtime";
import { outOfRange, wrongType } from "../errors.js";
import { digest, hashing } from "../hashing.js";
import { load } from "../lazy.js";

type Callback = (error: null, result: unknown) => void;

const ONLY_HASHES = "Use its random values, createHash, createHmac or pbkdf2.";

/** Node's functions answer through a callback when they are given one. */
function answer<Result>(result: Result, callback: unknown): Result | undefined {
  if (typeof callback !== "function") return result;
  addTask("io", () => (callback as Callback)(null, result));
  return undefined;
}

function fill<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
  return view;
}

function getRandomValues(view: ArrayBufferView): ArrayBufferView {
  const refuse = (text: string, name: string): never => {
    throw new (load("node:internal/events").DOMException)(text, name);
  };
  if (!ArrayBuffer.isView(view) || /Float|DataView/.test(view.constructor.name)) {
    refuse("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  }
  if (view.byteLength > 65_536) {
    refuse("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  }
  return fill(view);
}

function randomUUID(): string {
  const digit = (from: number, count: number): string =>
    (from + ((random() * count) | 0)).toString(16);
  const pattern = "xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx";
  return pattern.replace(/[xv]/g, (place) => (place === "v" ? digit(8, 4) : digit(0, 16)));
}

function randomInt(...args: unknown[]): number | undefined {
  const hasMinimum = args[1] !== undefined && typeof args[1] !== "function";
  const [min, max, callback] = (hasMinimum ? args : [0, ...args]) as [number, number, unknown];
  if (!Number.isSafeInteger(min)) throw wrongType("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) throw wrongType("max", "a safe integer", max);
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= 2 ** 48) throw outOfRange("max - min", `<= ${2 ** 48 - 1}`, range);
  // Draws past the last whole multiple of the range would favour the low results.
  let draw: number;
  do draw = ((random() * 2 ** 16) | 0) * 2 ** 32 + random() * 2 ** 32;
  while (draw >= 2 ** 48 - (2 ** 48 % range));
  return answer(min + (draw % range), callback);
}

function randomBytes(size: number, callback?: Callback): Buffer | undefined {
  if (typeof size !== "number") throw wrongType("size", "of type number", size);
  if (!(size >= 0)) throw outOfRange("size", ">= 0 && <= 2147483647", size);
  return answer(fill(load("node:buffer").Buffer.alloc(size)), callback);
}

const subtle = withMissing(
  "crypto.subtle",
  { digest },
  {
    [ONLY_HASHES]:
      "encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey",
  },
);

const crypto = {
  ...hashing,
  getRandomValues,
  randomUUID,
  randomInt,
  randomBytes,
  randomFillSync(view: ArrayBufferView, offset = 0, size?: number): ArrayBufferView {
    const unit = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    fill(bytes.subarray(offset * unit, size === undefined ? size : (offset + size) * unit));
    return view;
  },
  subtle,
  webcrypto: { getRandomValues, randomUUID, subtle },
};

export default withMissing("crypto", crypto, {
  [ONLY_HASHES]:
    "argon2 argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman " +
    "createDiffieHellmanGroup createECDH createPrivateKey createPublicKey createSecretKey createSign " +
    "createVerify diffieHellman generatePrime generatePrimeSync getCiphers getCipherInfo getCurves " +
    "getDiffieHellman hkdf hkdfSync generateKeyPair generateKeyPairSync generateKey generateKeySync " +
    "privateDecrypt privateEncrypt publicDecrypt publicEncrypt scrypt scryptSync sign setEngine " +
    "getFips setFips verify encapsulate decapsulate Certificate Cipheriv Decipheriv DiffieHellman " +
    "DiffieHellmanGroup ECDH Hash Hmac KeyObject Sign Verify X509Certificate secureHeapUsed constants",
  "Use randomFillSync.": "randomFill",
  "Use randomUUID.": "randomUUIDv7",
});
