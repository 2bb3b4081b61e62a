// Draws a recorded game on a canvas.
import type { ReplayDrawing } from "gradebox";
import {
  badge,
  drawBurst,
  drawCorners,
  drawCross,
  drawFigure,
  GROUND,
  PLAIN,
  type Pen,
} from "./drawing/figures.js";
import { legendOf } from "./drawing/legend.js";
import {
  fightsToTell,
  FRAMES_PER_SECOND,
  nameOf,
  paces,
  roundText,
  tellExtinction,
  tellFight,
} from "./drawing/story.js";
import {
  headCounts,
  project,
  SEAT_COLORS,
  type Figure,
  type Film,
  type FilmedFight,
} from "./world/film.js";

const GRID = "#1f2631";
/** In rounds: how long a burst, a cross, a wolf's tracks and a followed critter's trail last. */
const [BURST, CROSS, TRACKS, TRAIL] = [12, 45, 3, 60];
/** In pixels to a cell: from here on, every cell has its lines. */
const ROOMY_CELL = 18;
/** The closest zoom shows about this many cells across. */
const CLOSEST_CELLS = 8;

/** One frame, as it is being painted. */
interface Scene {
  pen: Pen;
  film: Film;
  figuresAt: (frame: number) => Figure[];
  frame: number;
  /** In pixels. */
  cell: number;
}

function inCell({ pen, cell }: Scene, x: number, y: number, draw: () => void): void {
  pen.save();
  pen.translate((x + 0.5) * cell, (y + 0.5) * cell);
  draw();
  pen.restore();
}

function drawGround({ pen, film: { width, height }, cell }: Scene): void {
  const step = cell >= ROOMY_CELL ? 1 : 5;
  pen.fillStyle = GROUND;
  pen.fillRect(0, 0, width * cell, (height + 1) * cell);
  pen.fillStyle = GRID;
  for (let x = 0; x <= width; x += step) pen.fillRect(x * cell - 0.5, 0, 1, height * cell);
  for (let y = 0; y <= height; y += step) pen.fillRect(0, y * cell - 0.5, width * cell, 1);
}

function drawTracks({ pen, film, figuresAt, frame, cell }: Scene): void {
  for (let age = Math.min(frame, TRACKS); age > 0; age--) {
    pen.globalAlpha = 0.4 * (1 - age / (TRACKS + 1));
    for (const { species, x, y } of figuresAt(frame - age)) {
      const { seat } = film.species[species]!;
      if (seat === undefined) continue;
      pen.fillStyle = SEAT_COLORS[seat]!;
      badge(pen, seat, (x + 0.5) * cell, (y + 0.5) * cell, 0.2 * cell);
    }
  }
  pen.globalAlpha = 1;
}

/** A line through the last cells of `path`, and a ring around its end. */
function drawTrail({ pen, frame, cell }: Scene, path: Figure[]): void {
  const steps = path.slice(0, frame + 1).slice(-TRAIL);
  const middle = ({ x, y }: Figure): [number, number] => [(x + 0.5) * cell, (y + 0.5) * cell];
  pen.strokeStyle = PLAIN;
  pen.lineWidth = Math.max(1.5, 0.12 * cell);
  steps.forEach((to, index) => {
    const from = steps[index - 1] ?? to;
    // A step over the world's edge has no line.
    if (Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > 1) return;
    pen.globalAlpha = 0.15 + (0.75 * (index + 1)) / steps.length;
    pen.beginPath();
    pen.moveTo(...middle(from));
    pen.lineTo(...middle(to));
    pen.stroke();
  });
  pen.globalAlpha = 1;
  if (frame >= path.length) return;
  pen.beginPath();
  pen.arc(...middle(path[frame]!), Math.max(cell, 9), 0, 2 * Math.PI);
  pen.stroke();
}

/** A burst in the winner's colour spreads from each recent fight. A fallen wolf leaves a cross. */
function drawFights(scene: Scene, followed: number | undefined): void {
  const { pen, film, frame } = scene;
  const size = Math.max(scene.cell, 7);
  const colorOf = (species: number): string | undefined =>
    SEAT_COLORS[film.species[species]!.seat ?? -1];
  for (const [round, place, won, lost, , loser] of film.fights) {
    const age = frame - round;
    if (age < 0 || (age >= CROSS && loser !== followed)) continue;
    inCell(scene, place % film.width, Math.floor(place / film.width), () => {
      const fallen = colorOf(lost);
      pen.globalAlpha = loser === followed ? 1 : 1 - age / CROSS;
      if (fallen || loser === followed) drawCross(pen, fallen ?? PLAIN, 0.4 * size);
      if (age >= BURST) return;
      const scale = fallen || colorOf(won) ? 1 : 0.5;
      pen.globalAlpha = (1 - age / BURST) * scale;
      drawBurst(pen, colorOf(won) ?? PLAIN, (1 + scale * (0.5 + age / BURST)) * size, scale * size);
    });
  }
}

const drawing: ReplayDrawing<Film> = ({ data: film }, names) => {
  const figuresAt = project(film);
  const seatOf = ({ species }: Figure): number | undefined => film.species[species]!.seat;
  const spotOf = (x: number, y: number): { x: number; y: number } => ({
    x: (x + 0.5) / film.width,
    y: (y + 0.5) / film.height,
  });
  const paths = new Map<number, Figure[]>();
  const pathOf = (critter: number): Figure[] => {
    if (!paths.has(critter)) {
      const frames = Array.from({ length: film.rounds + 1 }, (_, frame) => frame);
      paths.set(
        critter,
        frames.flatMap((frame) => figuresAt(frame, critter)),
      );
    }
    return paths.get(critter)!;
  };
  /** The latest fight while its burst lasts, or while the critter that it ended is followed. */
  const toldAt = (frame: number, followed?: number): FilmedFight | undefined => {
    const fight = fightsToTell(film, followed).findLast(([round]) => round <= frame);
    if (!fight) return undefined;
    const [round, , , , , loser] = fight;
    return frame - round < BURST || loser === followed ? fight : undefined;
  };
  const pace = paces(film);
  const extinction = tellExtinction(film, names);

  return {
    aspect: film.width / film.height,
    framesPerSecond: FRAMES_PER_SECOND,
    maxZoom: Math.max(2, film.width / CLOSEST_CELLS),
    sides: SEAT_COLORS.map((color, seat) => ({ color, label: seat === 0 ? "discs" : "squares" })),
    legend: legendOf(film, figuresAt(0), names),
    pace: (frame) => pace[frame]!,
    scores: (frame) =>
      headCounts(film, figuresAt(frame)).filter((_, index) => "seat" in film.species[index]!),
    pieces: {
      name: "critter",
      // Wolves come first, and Stones last.
      at: (frame) =>
        figuresAt(frame)
          .sort((a, b) => (seatOf(a) ?? 2) - (seatOf(b) ?? 2) || b.species - a.species)
          .map(({ critter, x, y }) => ({ id: critter, ...spotOf(x, y) })),
    },
    moments: {
      name: "fight",
      list: (followed) =>
        fightsToTell(film, followed).map(([frame, place]) => ({
          frame,
          spot: spotOf(place % film.width, Math.floor(place / film.width)),
        })),
    },
    draw(pen, frame, width, _height, followed) {
      const scene = { pen, film, figuresAt, frame, cell: width / film.width };
      drawGround(scene);
      if (followed === undefined) drawTracks(scene);
      else drawTrail(scene, pathOf(followed));
      drawFights(scene, followed);
      for (const figure of figuresAt(frame)) {
        const species = film.species[figure.species]!;
        inCell(scene, figure.x, figure.y, () => drawFigure(pen, species, figure, scene.cell));
      }
      const place = toldAt(frame, followed)?.[1];
      if (place === undefined) return;
      inCell(scene, place % film.width, Math.floor(place / film.width), () =>
        drawCorners(pen, Math.max(1.1 * scene.cell, 11)),
      );
    },
    caption(frame, followed) {
      const parts = [`Round ${roundText(frame)} of ${roundText(film.planned ?? film.rounds)}`];
      const figure = followed === undefined ? undefined : pathOf(followed)[frame];
      const fight = toldAt(frame, followed);
      if (extinction && frame === film.rounds) parts.push(extinction);
      else if (fight) parts.push(tellFight(film, fight, names, frame));
      else if (figure)
        parts.push(`${nameOf(film, figure.species, names)} at (${figure.x}, ${figure.y})`);
      return parts.join(" · ");
    },
  };
};

export default drawing;
