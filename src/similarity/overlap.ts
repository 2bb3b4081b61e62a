import { runsOf, type HashedPiece } from "./fingerprint.js";

// Past this many holders a run is an idiom, however large the class. It also keeps the work linear.
const MOST_HOLDERS = 100;
const FEWEST_COMMON = 4;
const LEAST_SCORE = 4;
// Coincidence explains no more than a few lines, even in a class where most have copied.
const MOST_CHANCE = 40;
// A share must be at least this far above the class's usual one to count as no coincidence at all.
const LEAST_TELLING_GAP = 0.2;

/** What two authors share in one module. Authors are indexes, and `first` is the lower. */
export interface Overlap {
  first: number;
  second: number;
  /** The shared part of the two files' uncommon code, from 0 to 1. */
  share: number;
  /** About how many tokens of rare code they share, less for what differs and for chance. */
  score: number;
}

type Match = Pick<Overlap, "score" | "share">;

export interface ModuleComparison {
  overlaps: Overlap[];
  /** Whether a run is evidence: neither starter code nor common in the class. */
  counts(hash: number): boolean;
}

/** Compares every author's version of one module. The first `students` of them are the class. */
export function compareModule(
  versions: HashedPiece[][],
  students: number,
  starter: ReadonlySet<number>,
): ModuleComparison {
  const runs = versions.map((pieces) =>
    Int32Array.from(runsOf(pieces)).filter((hash) => !starter.has(hash)),
  );
  const holders = new Map<number, number[]>();
  runs.forEach((own, author) => {
    for (const hash of own) {
      const known = holders.get(hash);
      if (known) known.push(author);
      else holders.set(hash, [author]);
    }
  });
  const classSize = runs.slice(0, students).filter((own) => own.length > 0).length;
  function weightOf(hash: number): number {
    const authors = holders.get(hash);
    if (!authors) return 0;
    // The assignment's own players may well share code, and count as one holder.
    const firstOther =
      authors.at(-1)! < students ? -1 : authors.findIndex((author) => author >= students);
    return rarity(firstOther < 0 ? authors.length : firstOther + 1, classSize);
  }
  const totals = runs.map((own) => own.reduce((sum, hash) => sum + weightOf(hash), 0));

  const overlaps: Overlap[] = [];
  const closest = versions.map((): Match => ({ score: 0, share: 0 }));
  const shared = new Float64Array(versions.length);
  for (let first = 0; first < students; first++) {
    const met: number[] = [];
    for (const hash of runs[first]!) {
      const weight = weightOf(hash);
      if (weight === 0) continue;
      for (const second of holders.get(hash)!) {
        if (second <= first) continue;
        if (shared[second] === 0) met.push(second);
        shared[second]! += weight;
      }
    }
    for (const second of met) {
      // Between the smaller file's share and the larger's, so that padding a copy hides little.
      const share = Math.min(1, shared[second]! / Math.sqrt(totals[first]! * totals[second]!));
      const score = (shared[second]! / 2) * share;
      for (const author of [first, second]) {
        if (score > closest[author]!.score) closest[author] = { score, share };
      }
      if (score >= LEAST_SCORE) overlaps.push({ first, second, share, score });
      shared[second] = 0;
    }
  }
  const byChance = chanceModel(
    closest.slice(0, students).filter((_, author) => totals[author]! > 0),
  );
  return {
    overlaps: overlaps
      .map((each) => ({ ...each, score: each.score - byChance(each.share) }))
      .filter(({ score }) => score >= LEAST_SCORE),
    counts: (hash) => weightOf(hash) > 0,
  };
}

/**
 * How much of a score is coincidence, given each student's closest match. Where a file has few
 * right answers, nearly everyone has a twin, and having one means nothing. Where students only
 * share parts, a twin is telling however usual its parts are. A small class has few coincidences.
 */
function chanceModel(closest: Match[]): (share: number) => number {
  const median = (measure: keyof Match): number =>
    Float64Array.from(closest, (match) => match[measure]).sort()[closest.length >> 1] ?? 0;
  const chance = Math.min(2 * median("score"), closest.length, MOST_CHANCE);
  const usualShare = median("share");
  return (share) => {
    const surprise = Math.max(0, share - usualShare) / Math.max(1 - usualShare, LEAST_TELLING_GAP);
    return chance * (1 - surprise ** 2);
  };
}

/** 1 for a run that only two hold, falling to 0 for one that most of the class does. */
function rarity(holders: number, classSize: number): number {
  if (holders <= 2) return 1;
  if (holders > MOST_HOLDERS || (holders >= FEWEST_COMMON && holders > classSize / 2)) return 0;
  const size = Math.max(classSize, 2 * FEWEST_COMMON);
  return (Math.log(size / holders) / Math.log(size / 2)) ** 2;
}
