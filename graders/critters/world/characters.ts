// A character is one as a reader counts it. Most are one code point, and travel as that number. The
// others, such as a flag or an accent on a letter, are clusters.
import { isCharacter } from "./protocol.js";

/** The board numbers its clusters from here, above all code points. */
export const FIRST_CLUSTER = 0x110000;
/** In UTF-16 units. The longest emoji has 15. */
export const LONGEST_CLUSTER = 63;
const SPELLING = LONGEST_CLUSTER + 1;

let segmenter: Intl.Segmenter | undefined;

export function isCodePoint(text: unknown): boolean {
  const code = typeof text === "string" ? (text.codePointAt(0) ?? -1) : -1;
  return isCharacter(code) && (text as string).length === (code > 0xffff ? 2 : 1);
}

export function isOneCharacter(text: unknown): boolean {
  if (isCodePoint(text)) return true;
  if (typeof text !== "string" || text.length > LONGEST_CLUSTER || /\p{Cs}/u.test(text))
    return false;
  segmenter ??= new Intl.Segmenter("en");
  return segmenter.segment(text).containing(0)?.segment === text;
}

export function characterOf(code: number, clusters: readonly string[]): string {
  return code < FIRST_CLUSTER ? String.fromCodePoint(code) : clusters[code - FIRST_CLUSTER]!;
}

/** Behind the slots, shared memory has room to spell a cluster for each of their fields. */
export function withSpellings(fields: number): number {
  return fields * (1 + SPELLING);
}

/** Writes a cluster in the room of `field`. The result, a negative number, travels in its place. */
export function spell(memory: Int32Array, field: number, cluster: string): number {
  const at = memory.length - (field + 1) * SPELLING;
  memory[at] = cluster.length;
  for (let unit = 0; unit < cluster.length; unit++)
    memory[at + 1 + unit] = cluster.charCodeAt(unit);
  return -at;
}

export function readSpelling(memory: Int32Array, code: number): string {
  const length = memory[-code]! & LONGEST_CLUSTER;
  return String.fromCharCode(...memory.subarray(1 - code, 1 - code + length));
}
