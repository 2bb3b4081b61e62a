// Each species has a shape, which can be told apart where a letter is too small to read. A wolf's
// badge has its seat's colour and shape, so that each pack can be followed whatever it poses as.
import { SEAT_COLORS, type Film } from "../world/film.js";

export type Pen = CanvasRenderingContext2D;
type Species = Film["species"][number];

export const GROUND = "#12161d";
export const PLAIN = "#e8ecf3";
const FONT = "ui-monospace, Menlo, Consolas, monospace";
/** In pixels to a cell. */
const READABLE_CELL = 11;
/** A small picture draws figures larger than their cells. */
const SMALLEST_FIGURE = 7.5;
const TURN = 2 * Math.PI;

/** A critter's own colour, made lighter where it would be lost on the dark ground. */
function legible(color: number): string {
  const channels = [color >> 16, (color >> 8) & 255, color & 255];
  const brightness = (0.3 * channels[0]! + 0.59 * channels[1]! + 0.11 * channels[2]!) / 255;
  const white = Math.max(0, (0.45 - brightness) / (1 - brightness || 1));
  return `rgb(${channels.map((value) => Math.round(value + (255 - value) * white)).join()})`;
}

/** Corners at these distances from the middle, in turn, starting at the top. */
function polygon(pen: Pen, corners: number, ...radii: number[]): void {
  for (let corner = 0; corner < corners; corner++) {
    const [angle, radius] = [(corner * TURN) / corners, radii[corner % radii.length]!];
    pen.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
}

function disc(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TURN);
}

/** A disc for the first seat, and a square for the second. */
export function badge(pen: Pen, seat: number, x: number, y: number, radius: number): void {
  pen.beginPath();
  if (seat === 0) disc(pen, x, y, radius);
  else pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
  pen.fill();
}

function traceAnimal(pen: Pen, name: string, size: number): void {
  if (name === "Stone") polygon(pen, 4, 0.55 * size);
  else if (name === "Lion") polygon(pen, 16, 0.72 * size, 0.44 * size);
  else if (name === "Tiger") polygon(pen, 3, 0.8 * size);
  else {
    disc(pen, 0, 0, 0.52 * size);
    for (const side of [-1, 1]) disc(pen, side * 0.43 * size, -0.43 * size, 0.25 * size);
  }
}

/** Draws around the origin. Close up, it shows the character that the critter gave. */
export function drawFigure(
  pen: Pen,
  { name, seat }: Species,
  { character, color }: { character: string; color: number },
  cell: number,
): void {
  const size = Math.max(cell, SMALLEST_FIGURE);
  pen.fillStyle = seat === undefined ? legible(color) : SEAT_COLORS[seat]!;
  if (seat !== undefined) badge(pen, seat, 0, 0, (cell < 2 * READABLE_CELL ? 0.75 : 0.58) * size);
  else {
    // A Stone never moves, so it stays in the background.
    pen.globalAlpha = name === "Stone" ? 0.7 : 1;
    pen.beginPath();
    traceAnimal(pen, name, cell < 2 * READABLE_CELL ? size : 0.85 * size);
    pen.fill();
    pen.globalAlpha = 1;
  }
  if (cell < READABLE_CELL) return;
  pen.fillStyle = GROUND;
  if (seat !== undefined) {
    badge(pen, seat, 0, 0, (cell < 2 * READABLE_CELL ? 0.52 : 0.44) * size);
    pen.fillStyle = legible(color);
  }
  pen.font = `bold ${(seat === undefined ? 0.68 : 0.8) * size}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(/^\p{C}/u.test(character) ? "?" : character, 0, 0.05 * size, 0.85 * size);
}

/** Twelve rays around the origin. */
export function drawBurst(pen: Pen, color: string, radius: number, length: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = length;
  pen.setLineDash([0.12 * radius, (TURN / 12 - 0.12) * radius]);
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
  pen.stroke();
  pen.setLineDash([]);
}

/** The four corners of a square around the origin. */
export function drawCorners(pen: Pen, reach: number): void {
  pen.strokeStyle = PLAIN;
  pen.lineWidth = Math.max(1.5, 0.1 * reach);
  pen.setLineDash([reach, reach]);
  pen.lineDashOffset = reach / 2;
  pen.strokeRect(-reach, -reach, 2 * reach, 2 * reach);
  pen.setLineDash([]);
}

export function drawCross(pen: Pen, color: string, reach: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = 0.45 * reach;
  pen.beginPath();
  for (const slope of [-reach, reach]) {
    pen.moveTo(-reach, -slope);
    pen.lineTo(reach, slope);
  }
  pen.stroke();
}
