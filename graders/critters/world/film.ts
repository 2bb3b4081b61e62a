// A recorded game, and how to read it. Browsers load this file too, so it imports nothing of the host.
import { MOVES, torusSteps } from "./board.js";
import { characterOf } from "./characters.js";
import { readRuns } from "./runs.js";

/** One critter's life. Each text has a number for every frame that it is alive in. */
export type Track = [species: number, start: number, moves: string, shown: string, colors: string];

/** Attacks are numbered as in the protocol, and critters by their place among the tracks. */
export type FilmedFight = [
  round: number,
  cell: number,
  winningSpecies: number,
  losingSpecies: number,
  winner: number,
  loser: number,
  winningAttack: number,
  losingAttack: number,
];

/** Frame 0 is the start, and frame n the end of round n. */
export interface Film {
  width: number;
  height: number;
  rounds: number;
  /** The rounds that it would have had, if a fault cut it short. */
  planned?: number;
  /** A pack of wolves has a seat. */
  species: { name: string; seat?: 0 | 1 }[];
  tracks: Track[];
  /** The characters that are more than one code point. */
  clusters?: string[];
  fights: FilmedFight[];
}

export interface Figure {
  /** Its place among the tracks. */
  critter: number;
  species: number;
  x: number;
  y: number;
  character: string;
  /** 0xRRGGBB */
  color: number;
}

/** Unpacks a film, and returns a function that lists the critters in any frame, or `only` one. */
export function project({
  width,
  height,
  tracks,
  clusters = [],
}: Film): (frame: number, only?: number) => Figure[] {
  const steps = torusSteps(width, height);
  const lives = tracks.map(([species, start, moves, shown, colors], critter) => {
    let cell = start;
    const cells = readRuns(moves).map((move) => (cell = steps[cell * MOVES + move]!));
    return { critter, species, cells, shown: readRuns(shown), colors: readRuns(colors) };
  });
  return (frame, only) =>
    (only === undefined ? lives : [lives[only]!])
      .filter(({ cells }) => frame < cells.length)
      .map(({ critter, species, cells, shown, colors }) => ({
        critter,
        species,
        x: cells[frame]! % width,
        y: Math.floor(cells[frame]! / width),
        character: characterOf(shown[frame]!, clusters),
        color: colors[frame]!,
      }));
}

export function headCounts({ species }: Film, figures: Figure[]): number[] {
  return species.map((_, index) => figures.filter((figure) => figure.species === index).length);
}

/** Orange and blue, which stay apart for the colour-blind and on a washed-out projector. */
export const SEAT_COLORS = ["#ff8a1e", "#2ea8ff"];
