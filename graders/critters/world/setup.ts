import { exported, type Entrant } from "gradebox";
import type { HerdAdapter } from "../adapters/herd.js";

export const STOCK = ["Stone", "Bear", "Lion", "Tiger"] as const;
export const KINDS = [...STOCK, "Wolf"] as const;
export type Kind = (typeof KINDS)[number];

export interface Species {
  kind: Kind;
  count: number;
  /** Whose class it is. Without one, the world plays the stock animal itself. */
  entrant?: Entrant;
}

export interface Setup {
  seed: number;
  width: number;
  height: number;
  rounds: number;
  species: Species[];
}

export const STANDARD = { width: 60, height: 50, rounds: 1000, count: 25 };

/** For one species in a standard game. A plain Wolf uses a few hundredths of a second. */
export const GAME_CPU_SECONDS = 5;

/** For a subject whose `new Color(…)` gives gray in place of an error. */
export const FORGIVING_COLORS = { providedThrough: { critter: "colors.forgiving" } };

/** A student's class, as the world calls it. */
export function classOf(kind: Kind): ReturnType<typeof exported<HerdAdapter>> {
  return exported<HerdAdapter>(kind, kind, { through: "herd.herd", ...FORGIVING_COLORS });
}

/** The stock animals, and then a pack of wolves for each entrant. */
export function standardSetup(seed: number, entrants: Entrant[]): Setup {
  const { count, ...size } = STANDARD;
  const packs = entrants.map((entrant): Species => ({ kind: "Wolf", count, entrant }));
  return { seed, ...size, species: [...STOCK.map((kind) => ({ kind, count })), ...packs] };
}
