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
  /** Asks for the answer that was illegal. */
  Complaint = -4,
}

/** One critter's slot. Characters are code points, and colours are 0xRRGGBB. */
export enum Slot {
  Member,
  X,
  Y,
  North,
  East,
  South,
  West,
  Size,
  Opponent = X,
  // The answers take the place of the question.
  Choice = X,
  Character = Y,
  Color = North,
}

export enum Reply {
  Answered,
  Illegal,
}

export const EMPTY = 46;

/** What one critter's constructor is given. */
export interface Birth {
  steps?: number;
  color?: number;
}

export type Method = "getMove" | "fight" | "getColor" | "toString";
export type Complaint = [method: Method, answer: unknown];

/** Half of a surrogate pair is no character. */
export function isCharacter(code: number): boolean {
  return code >= 0 && (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff));
}
