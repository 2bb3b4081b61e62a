import { wrongType } from "../errors.js";
import { load } from "../lazy.js";
import type { Content } from "./disk.js";

export interface Options {
  encoding?: BufferEncoding | null;
  flag?: string;
  flags?: string;
  recursive?: boolean;
  force?: boolean;
  withFileTypes?: boolean;
  throwIfNoEntry?: boolean;
  start?: number;
  end?: number;
  highWaterMark?: number;
}

export function optionsOf(given: unknown): Options {
  if (typeof given === "string") return { encoding: given as BufferEncoding };
  return typeof given === "object" && given !== null ? given : {};
}

export function pathOf(given: unknown): string {
  if (typeof given === "string") return given;
  if (given instanceof Uint8Array) return given.toString();
  if ((given as URL | undefined)?.href) return load("node:url").fileURLToPath(given as URL);
  throw wrongType("path", "of type string or an instance of Buffer or URL", given);
}

export function isUtf8(encoding: string): boolean {
  return /^utf-?8$/i.test(encoding);
}

export function contentOf(data: unknown, encoding?: BufferEncoding | null): Content {
  if (typeof data === "string" && isUtf8(encoding ?? "utf8"))
    return data.replace(/\p{Surrogate}/gu, "\ufffd");
  const { Buffer } = load("node:buffer");
  if (typeof data === "string") return Buffer.from(data, encoding!);
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw wrongType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}
