import { groupBy } from "../base/group-by.js";
import { shorten } from "../base/text/shorten.js";
import { RUN, type HashedPiece } from "./fingerprint.js";

const MOST_PASSAGES = 30;
const MOST_CHARACTERS = 10_000;

export interface Excerpt {
  path: string;
  firstLine: number;
  text: string;
  /** The numbers of the lines that match the other side. */
  marked: number[];
}

/** A function or field of one author's, and its likeliest counterpart in the other's. */
export type Passage = [Excerpt, Excerpt];

export interface ModuleVersion {
  pieces: HashedPiece[];
  files: Record<string, string>;
}

/** What two versions of a module share, the strongest first. */
export function passagesOf(
  left: ModuleVersion,
  right: ModuleVersion,
  counts: (hash: number) => boolean,
): Passage[] {
  const homes = new Map<number, HashedPiece>();
  for (const piece of right.pieces)
    for (const hash of piece.hashes) if (counts(hash)) homes.set(hash, piece);
  const matches = left.pieces.flatMap((piece) => {
    const ranked = [...groupBy(piece.hashes, (hash) => homes.get(hash))]
      .flatMap(([other, hashes]) => (other ? { piece, other, count: hashes.length } : []))
      .sort((a, b) => b.count - a.count);
    // A function that was split in two has two counterparts.
    return ranked.filter(({ count }) => count >= Math.max(RUN, ranked[0]!.count / 3));
  });
  return matches
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_PASSAGES)
    .map(({ piece, other }) => [
      excerpt(piece, other, left, counts),
      excerpt(other, piece, right, counts),
    ]);
}

function excerpt(
  piece: HashedPiece,
  other: HashedPiece,
  { files }: ModuleVersion,
  counts: (hash: number) => boolean,
): Excerpt {
  const theirs = new Set(other.hashes);
  const marked = new Set<number>();
  piece.hashes.forEach((hash, at) => {
    if (!theirs.has(hash) || !counts(hash)) return;
    for (const line of piece.lines.subarray(at >> 1, (at >> 1) + RUN)) marked.add(line);
  });
  const text = files[piece.path]!;
  const indent = /[ \t]*$/.exec(text.slice(Math.max(0, piece.start - 40), piece.start))![0];
  return {
    path: piece.path,
    firstLine: piece.firstLine,
    text: indent + shorten(text.slice(piece.start, piece.end), MOST_CHARACTERS),
    marked: [...marked].sort((a, b) => a - b),
  };
}
