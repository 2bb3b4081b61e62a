import type { LegendEntry } from "gradebox";
import { SEAT_COLORS, type Figure, type Film } from "../world/film.js";
import { drawBurst, drawCorners, drawCross, drawFigure, PLAIN, type Pen } from "./figures.js";

const ATTACKS: Record<string, string> = {
  Stone: "rock",
  Bear: "scissors",
  Lion: "paper",
  Tiger: "scissors, paper…",
};
const RULES =
  "A critter that steps onto another fights it, even one of its own, and the loser is gone. " +
  "Rock beats scissors, scissors beat paper, and paper beats rock. A coin settles a tie.";

function centred(draw: (pen: Pen, size: number) => void): LegendEntry["draw"] {
  return (pen, size) => {
    pen.translate(size / 2, size / 2);
    draw(pen, size);
  };
}

/** Explains the species that are there at the start. */
export function legendOf(film: Film, atStart: Figure[], names: string[]): LegendEntry[] {
  const figures = film.species.flatMap((species, index): LegendEntry[] => {
    const sample = atStart.find((figure) => figure.species === index);
    if (!sample) return [];
    const { name, seat } = species;
    return [
      {
        text: seat === undefined ? `${name}: ${ATTACKS[name]}` : names[seat] || name,
        draw: centred((pen, size) => drawFigure(pen, species, sample, 0.72 * size)),
      },
    ];
  });
  const hasWolves = atStart.some(({ species }) => film.species[species]!.seat !== undefined);
  const burstColor = hasWolves ? SEAT_COLORS[0]! : PLAIN;
  const burst = {
    text: hasWolves ? "A fight won by this colour" : "A fight",
    draw: centred((pen, size) => drawBurst(pen, burstColor, 0.32 * size, 0.25 * size)),
  };
  const cross = {
    text: "Where a wolf fell",
    draw: centred((pen, size) => drawCross(pen, SEAT_COLORS[1]!, 0.25 * size)),
  };
  const corners = {
    text: "The caption's fight",
    draw: centred((pen, size) => drawCorners(pen, 0.36 * size)),
  };
  return [...figures, burst, corners, ...(hasWolves ? [cross] : []), { text: RULES }];
}
