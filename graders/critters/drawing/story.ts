// Which fights matter, how each is told, and how fast the rounds between them pass.
import type { Film, FilmedFight } from "../world/film.js";

export const FRAMES_PER_SECOND = 15;
/** Rounds before and after a death that pass at the usual speed. */
const [LEAD_IN, LEAD_OUT] = [6, 8];
/** The most that a quiet stretch takes, and the rest of a game that is settled. */
const [LULL_SECONDS, SETTLED_SECONDS] = [1, 3];
const ATTACKS = ["rock", "paper", "scissors"];

function isWolf({ species }: Film, index: number): boolean {
  return species[index]!.seat !== undefined;
}

/** Those of one critter, or else those of any wolf. Where no wolf fights, all count. */
function fightsToWatch(film: Film, followed?: number): FilmedFight[] {
  const { fights } = film;
  if (followed !== undefined)
    return fights.filter(([, , , , winner, loser]) => winner === followed || loser === followed);
  const ofWolves = fights.filter(([, , won, lost]) => isWolf(film, won) || isWolf(film, lost));
  return ofWolves.length > 0 ? ofWolves : fights;
}

/** The fight that each round is told by: a wolf's death if there was one, as that moves the score. */
export function fightsToTell(film: Film, followed?: number): FilmedFight[] {
  const isLoss = ([, , , lost, , loser]: FilmedFight): boolean =>
    followed === undefined ? isWolf(film, lost) : loser === followed;
  const byRound = new Map<number, FilmedFight>();
  for (const fight of fightsToWatch(film, followed)) {
    const held = byRound.get(fight[0]);
    if (!held || (isLoss(fight) && !isLoss(held))) byRound.set(fight[0], fight);
  }
  return [...byRound.values()];
}

export function nameOf(film: Film, species: number, names: string[]): string {
  const { name, seat } = film.species[species]!;
  const owner = seat === undefined ? undefined : names[seat];
  return owner && owner !== name ? `${owner}'s ${name}` : `a ${name}`;
}

export function roundText(round: number): string {
  return round.toLocaleString("en-US");
}

/** A fight stays in the caption for some rounds, and then says which round it was in. */
export function tellFight(film: Film, fight: FilmedFight, names: string[], now: number): string {
  const [round, , won, lost, , , winning, losing] = fight;
  const loser = won === lost ? "one of its own" : nameOf(film, lost, names);
  const how =
    winning === losing
      ? `both chose ${ATTACKS[winning]}, and a coin decided`
      : `${ATTACKS[winning]} beats ${ATTACKS[losing]}`;
  const when = round === now ? "" : ` in round ${roundText(round)}`;
  return `${nameOf(film, won, names)} beat ${loser}${when}: ${how}`;
}

function packsOf(film: Film): number[] {
  return [...film.species.keys()].filter((index) => isWolf(film, index));
}

/** By seat, the round in which each pack lost its last wolf in a fight, or Infinity. */
export function packEnds(film: Film): number[] {
  return packsOf(film).map((pack) => {
    const deaths = film.fights.filter(([, , , lost]) => lost === pack);
    const size = film.tracks.filter(([species]) => species === pack).length;
    return deaths[size - 1]?.[0] ?? Infinity;
  });
}

/** What a score of 0–0 does not show. Undefined unless two packs died out. */
export function tellExtinction(film: Film, names: string[]): string | undefined {
  const ends = packEnds(film);
  if (ends.length < 2 || ends.includes(Infinity)) return undefined;
  if (ends[0] === ends[1]) return `Both packs died out in round ${roundText(ends[0]!)}`;
  const [first, second] = ends.map((end, seat) => `${names[seat]}'s in round ${roundText(end)}`);
  return `Both packs died out: ${first}, and ${second}`;
}

/** The rounds in which the score changes, up to the one that leaves a single pack for good. */
function tellingRounds(film: Film): number[] {
  const deaths = film.fights.filter(([, , , lost]) => isWolf(film, lost));
  if (deaths.length === 0) return fightsToWatch(film).map(([round]) => round);
  const ends = packEnds(film).filter(Number.isFinite);
  const settled = Math.max(...ends, ends.length > 0 ? 0 : Infinity);
  return deaths.map(([round]) => round).filter((round) => round <= settled);
}

/** By round, how many times faster than usual it passes. A game without fights is not hurried. */
export function paces(film: Film): number[] {
  const pace = Array<number>(film.rounds + 1).fill(1);
  const hurry = (from: number, to: number, seconds: number): void => {
    const factor = (to - from) / (seconds * FRAMES_PER_SECOND);
    if (factor > 1) pace.fill(factor, from, to);
  };
  const rounds = tellingRounds(film);
  if (rounds.length === 0) return pace;
  let quietFrom = 2 * FRAMES_PER_SECOND;
  for (const round of rounds) {
    hurry(quietFrom, round - LEAD_IN, LULL_SECONDS);
    quietFrom = Math.max(quietFrom, round + LEAD_OUT);
  }
  hurry(quietFrom, film.rounds - LEAD_IN, SETTLED_SECONDS);
  return pace;
}
