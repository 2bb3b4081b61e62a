// Tells whether a submission is one of the assignment's own players. Unlike `findPairs`, it looks
// at one submission alone, so its answer holds however many others copied the same player.
import type { Sources } from "../base/sources.js";
import { fingerprint, runsOf, type HashedPiece } from "./fingerprint.js";
import { starterRuns } from "./pairs.js";

/**
 * The share of a player's code that a copy must have, by the player's size in tokens. Honest work
 * comes nearer to a small player. One under the last size is ignored, as anyone might write it.
 */
const LEAST_SHARES = [
  { tokens: 500, share: 0.3 },
  { tokens: 100, share: 0.7 },
  { tokens: 60, share: 0.8 },
  { tokens: 30, share: 1 },
];
/** In choosing among players, a run that the submission lacks outweighs this many that it has. */
const MISSING_WEIGHT = 3;
/** No player written by hand is longer, and parsing more would slow grading. */
const MOST_CHARACTERS = 200_000;
/** A file with a syntax error earns no points anyway. In a small player, even one line is evidence. */
const OPTIONS = { forgiveSlips: false, keepShort: true };

export interface CopiedPlayer {
  player: string;
  /** How much of the player's code the submission has, from 0 to 1. */
  share: number;
}

export type PlayerFinder = (sources: Sources) => CopiedPlayer | undefined;

export function playerFinder(
  players: readonly { name: string; sources: Sources }[],
  starter: Record<string, string>,
): PlayerFinder {
  const given = starterRuns(starter, OPTIONS);
  const known = players.flatMap(({ name, sources }) => {
    const pieces = piecesIn(sources);
    const all = runsOf(pieces);
    const runs = [...all].filter((hash) => !given.has(hash));
    const length = pieces.reduce((sum, { lines }) => sum + lines.length, 0);
    const least = LEAST_SHARES.find(({ tokens }) => (length * runs.length) / all.size >= tokens);
    return least ? { name, runs, least: least.share } : [];
  });
  return (sources) => {
    if (known.length === 0) return undefined;
    const own = runsOf(piecesIn(sources));
    const matches = known.flatMap(({ name, runs, least }) => {
      const held = runs.filter((hash) => own.has(hash)).length;
      const share = held / runs.length;
      // Players may build on each other, so the best has the most in common and the least besides.
      const fit = held - MISSING_WEIGHT * (runs.length - held);
      return share >= least ? { name, share, fit } : [];
    });
    const [best] = matches.sort((a, b) => b.fit - a.fit);
    return best && { player: best.name, share: Math.floor(100 * best.share) / 100 };
  };
}

function piecesIn(sources: Sources): HashedPiece[] {
  let room = MOST_CHARACTERS;
  const files = Object.entries(sources.files).map(([path, text]) => {
    const kept = text.length <= room ? text : "";
    room -= kept.length;
    return [path, kept] as const;
  });
  const { modules } = fingerprint({ ...sources, files: Object.fromEntries(files) }, OPTIONS);
  return [...modules.values()].flat();
}
