// What the world and a sandbox say to each other through shared memory. The memory holds nothing
// but what that sandbox's own critters are being told.

export enum Move {
  North,
  East,
  South,
  West,
  Stay,
}

/** Each beats the one before it, and rock beats scissors. */
export enum Attack {
  Rock,
  Paper,
  Scissors,
}

/** A positive message asks for that many moves. The others concern the first slot only. */
export enum Message {
  Create = -1,
  Character = -2,
  Fight = -3,
}

/**
 * One critter's slot. Characters are code points or spellings, and colours are 0xRRGGBB. Most turns use the head
 * alone: a sandbox starts each game with cold code, where every read and write is dear.
 */
export enum Slot {
  Head,
  North,
  East,
  South,
  West,
  Size,
  Opponent = North,
  // The answers take the place of the question.
  Character = North,
  Color = East,
}

/** A question's head is the critter's number, its x and its y, in a byte each. An answer's is its choice. */
export enum Head {
  Byte = 0xff,
  XShift = 8,
  YShift = 16,
  /** Set when the rest of the slot counts: there are neighbours, or the critter's looks have changed. */
  More = 1 << 24,
}

/** The reply to any message, unless it is a Complaint. */
export const ANSWERED = 0;

/** Left in the first head when `toString` throws in a batch of moves, and `getMove` does not. */
export const TO_STRING_THREW = -2;

export const EMPTY = 46;

/** What one critter's constructor is given. */
export interface Birth {
  steps?: number;
  color?: number;
}

export const METHODS = ["getMove", "fight", "getColor", "toString"] as const;
export type Method = (typeof METHODS)[number];
/** An illegal answer. No colour is one, as a colour decides nothing. */
export type Complaint = [method: Exclude<Method, "getColor">, answer: unknown];

/** Half of a surrogate pair is no character. */
export function isCharacter(code: number): boolean {
  return code >= 0 && (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff));
}
