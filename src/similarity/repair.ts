// Babel stops at a missing bracket or a stray character. A copy with one slip is still a copy, so
// small edits are tried around each error, and the one that lets the parser get furthest is kept.
import type { Program } from "@babel/types";
import { parseProgram } from "./syntax.js";

const MOST_ERRORS = 4;
/** Each error costs about twenty parses. */
const MOST_CHARACTERS = 50_000;
const OFTEN_MISSING = [..."})],;{(0"];

/** Edits add no line, so lines keep their numbers. */
interface MendedText {
  text: string;
  /** The offsets at which one character was put in, in the order of the edits. */
  inserted: number[];
}

export interface Parsed {
  program: Program;
  /** From an offset in the tree to one in the student's own text. */
  offsetOf(offset: number): number;
}

/** As `parseProgram`, for a file that may have a few slips. */
export function parseWithSlips(text: string): Parsed {
  let draft: MendedText = { text, inserted: [] };
  let outcome = attempt(text);
  for (let mended = 0; typeof outcome === "number"; mended++) {
    if (mended === MOST_ERRORS || text.length > MOST_CHARACTERS)
      throw new SyntaxError("Too broken");
    let furthest = -1;
    for (const edited of editsAround(draft, outcome)) {
      const next = attempt(edited.text);
      const reach = typeof next === "number" ? next - edited.inserted.length : Infinity;
      if (reach > furthest) [draft, outcome, furthest] = [edited, next, reach];
      if (reach === Infinity) break;
    }
  }
  const sizeOf = (code: string): number => code.replace(/\s+/g, "").length;
  // A file that has lost most of its code must be listed as not compared.
  if (draft.text !== text && sizeOf(draft.text) < sizeOf(text) / 2)
    throw new SyntaxError("Too broken");
  const offsetOf = (offset: number): number =>
    draft.inserted.reduceRight((at, insertion) => (at > insertion ? at - 1 : at), offset);
  return { program: outcome, offsetOf };
}

/** The tree, or the offset of the error. */
function attempt(text: string): Program | number {
  try {
    return parseProgram(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return (error as SyntaxError & { pos: number }).pos;
  }
}

/** Those that lose the least code come first. */
function editsAround({ text, inserted }: MendedText, at: number): MendedText[] {
  const insert = (offset: number, character: string): MendedText => ({
    text: text.slice(0, offset) + character + text.slice(offset),
    inserted: [...inserted, offset],
  });
  const blank = (from: number, to: number, lost = /[^\n]/g): MendedText => ({
    text: text.slice(0, from) + text.slice(from, to).replace(lost, " ") + text.slice(to),
    inserted,
  });
  const startOfLine = (offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;
  const start = startOfLine(at);
  const end = `${text}\n`.indexOf("\n", at);
  const before = startOfLine(text.slice(0, start).trimEnd().length);
  // Where a method lacks its closing brace, the error is seen within the next method's heading.
  const lastBrace = text.lastIndexOf("}", at - 1);
  return [
    ...OFTEN_MISSING.map((character) => insert(at, character)),
    ...[..."})"].map((character) => insert(start, character)),
    blank(at, at + 1),
    ...(lastBrace < 0 ? [] : [blank(lastBrace, lastBrace + 1)]),
    ...[/[^{}\n]/g, /[^\n]/g].flatMap((lost) => [
      blank(start, end, lost),
      blank(before, start, lost),
    ]),
  ];
}
