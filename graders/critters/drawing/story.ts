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

export function tellFight(film: Film, fight: FilmedFight, names: string[]): string {
  const [, , won, lost, , , winning, losing] = fight;
  const loser = won === lost ? "one of its own" : nameOf(film, lost, names);
  const how =
    winning === losing
      ? `both chose ${ATTACKS[winning]}, and a coin decided`
      : `${ATTACKS[winning]} beats ${ATTACKS[losing]}`;
  return `${nameOf(film, won, names)} beat ${loser}: ${how}`;
}

/** The rounds in which the score changes, up to the one that leaves a single pack for good. */
function tellingRounds(film: Film): number[] {
  const packs = film.species.flatMap((_, index) => (isWolf(film, index) ? [index] : []));
  const deaths = film.fights.filter(([, , , lost]) => packs.includes(lost));
  if (deaths.length === 0) return fightsToWatch(film).map(([round]) => round);
  const ends = packs.flatMap((pack) => {
    const own = deaths.filter(([, , , lost]) => lost === pack);
    const size = film.tracks.filter(([species]) => species === pack).length;
    return size > 0 && own.length === size ? [own.at(-1)![0]] : [];
  });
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
