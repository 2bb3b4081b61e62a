import { createHash } from "node:crypto";
import { z } from "zod";
import { linesOf } from "../../base/text/lines.js";
import type { Lines } from "./types.js";

/** How many lines that are not blank are remembered on each side of a comment. */
const NEIGHBOURS = 6;
/** Code shorter than this, such as `} else {`, is known only by its neighbours. */
const TELLING_LENGTH = 12;

/** How many neighbours must come along for lines in another file to count as the same lines. */
const LEAST_MOVED_WITH = 3;

type Files = Readonly<Record<string, string>>;

/** Enough about some lines to find them in a later version, when the earlier files are gone. */
export type Anchor = z.infer<typeof anchorSchema>;
export const anchorSchema = z.object({
  file: z.string(),
  from: z.int().min(1),
  code: z.array(z.string()).min(1),
  fileHash: z.string(),
  /** Hashes of the nearest lines on each side. */
  before: z.array(z.string()),
  after: z.array(z.string()),
  /** The most neighbours that any other copy of these lines shared with them, or -1 for no copy. */
  twin: z.int(),
  /** How often the lines occurred, where that was more than once. */
  copies: z.int().optional(),
  /** The hashes and counts are of `TIGHT` lines. A stored anchor without this has `SPACED` ones. */
  isTight: z.literal(true).optional(),
});

/** How lines are made comparable: what is left of each, and what stands for a line break. */
interface Form {
  bare(line: string): string;
  lineBreak: string;
}

const SPACED: Form = { bare: (line) => line.trim().replace(/\s+/g, " "), lineBreak: "\n" };
/** Spaces count only between quotes, where they change what the code does. */
const TIGHT: Form = {
  bare: (line) => line.replace(/((["'`])(?:\\.|(?!\2)[^\\])*\2)|\s+/g, "$1"),
  lineBreak: "",
};

type Neighbours = Pick<Anchor, "before" | "after">;

interface Occurrence extends Lines, Neighbours {}

export function anchorAt(files: Files, { file, from, to }: Lines): Anchor {
  const code = linesOf(files[file]!).slice(from - 1, to);
  const found = occurrences(files, code, TIGHT);
  const start = from + code.findIndex((line) => line.trim() !== "");
  const own = found.find((one) => one.file === file && one.from === start);
  const { before = [], after = [] } = own ?? {};
  const twin = found
    .filter((one) => one !== own)
    .reduce((most, one) => Math.max(most, likeness({ file, before, after }, one)), -1);
  const copies = found.length > 1 ? found.length : undefined;
  const fileHash = hash(files[file]!, 16);
  return { file, from, code, fileHash, before, after, twin, copies, isTight: true };
}

/** Where the lines are now, if they are unchanged but for spacing, and cannot be taken for others. */
export function findAnchor(anchor: Anchor, files: Files): Lines | undefined {
  const isUnchanged = (path: string): boolean => hash(files[path]!, 16) === anchor.fileHash;
  const isThere = Object.hasOwn(files, anchor.file);
  const same = (isThere ? [anchor.file] : Object.keys(files)).filter(isUnchanged);
  if (same.length === 1) return { ...linesAt(anchor), file: same[0]! };

  const found = occurrences(files, anchor.code, anchor.isTight ? TIGHT : SPACED);
  const [best, second] = found
    .map((one) => ({ ...one, score: likeness(anchor, one) }))
    // Equal lines in another file are the same code only if their neighbours came with them.
    .filter(({ file, score }) => file === anchor.file || score >= LEAST_MOVED_WITH)
    .sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return undefined;
  // If the commented copy was mended, its twin is the best that is left, and must not be taken.
  const isTelling = SPACED.bare(anchor.code.join("")).length >= TELLING_LENGTH;
  if (best.score <= Math.max(anchor.twin, isTelling ? -1 : 2)) return undefined;
  // Nor must a twin that has moved into the place of a deleted copy, and so gained its neighbours.
  const isOneGone = found.length < (anchor.copies ?? 0);
  if (isOneGone && best.before.at(-1) !== anchor.before.at(-1)) return undefined;
  return { file: best.file, from: best.from, to: best.to };
}

export function linesAt({ file, from, code }: Anchor): Lines {
  return { file, from, to: from + code.length - 1 };
}

/** One for each neighbour in common, and one for the file. */
function likeness(one: Neighbours & { file: string }, other: Occurrence): number {
  const shared = (side: keyof Neighbours): number =>
    new Set(one[side].filter((line) => other[side].includes(line))).size;
  return shared("before") + shared("after") + Number(one.file === other.file);
}

function occurrences(
  files: Files,
  code: readonly string[],
  { bare, lineBreak }: Form,
): Occurrence[] {
  const wanted = code.map(bare).filter(Boolean).join(lineBreak) + lineBreak;
  if (wanted === lineBreak) return [];
  return Object.entries(files).flatMap(([file, text]) => {
    const lines = linesOf(text)
      .map((line, index) => ({ text: bare(line), number: index + 1 }))
      .filter((line) => line.text !== "");
    const hashes = (start: number, end: number): string[] =>
      lines.slice(Math.max(0, start), end).map((line) => hash(line.text, 6));
    return lines.flatMap(({ number: from }, at) => {
      let end = at;
      for (let matched = 0; matched < wanted.length; end++) {
        const next = lines[end] && lines[end]!.text + lineBreak;
        if (!next || !wanted.startsWith(next, matched)) return [];
        matched += next.length;
      }
      const [before, after] = [hashes(at - NEIGHBOURS, at), hashes(end, end + NEIGHBOURS)];
      return [{ file, from, to: lines[end - 1]!.number, before, after }];
    });
  });
}

function hash(text: string, length: number): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, length);
}
