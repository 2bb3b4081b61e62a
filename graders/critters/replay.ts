// Draws a recorded game on a canvas. A wolf sits on a badge with its seat's colour and shape, so
// that the audience can follow each pack whatever it poses as.
import type { ReplayDrawing } from "gradebox";
import { headCounts, project, SEAT_COLORS, type Figure, type Film } from "./world/film.js";

const GROUND = "#12161d";
const GRID = "#1d232d";
const FONT = "ui-monospace, Menlo, Consolas, monospace";
/** The scoreboard's height, as a share of the board's width. */
const SCOREBOARD = 0.06;
const FLASH_FRAMES = 12;
const TRAIL_FRAMES = 5;

type Pen = CanvasRenderingContext2D;

/** A critter's own colour, made lighter where it would be lost on the dark ground. */
function legible(color: number): string {
  const channels = [color >> 16, (color >> 8) & 255, color & 255];
  const brightness = (0.3 * channels[0]! + 0.59 * channels[1]! + 0.11 * channels[2]!) / 255;
  const white = Math.max(0, (0.55 - brightness) / (1 - brightness || 1));
  return `rgb(${channels.map((value) => Math.round(value + (255 - value) * white)).join()})`;
}

/** A disc for the first seat, and a square for the second. */
function badge(pen: Pen, seat: number, x: number, y: number, radius: number): void {
  pen.beginPath();
  if (seat === 0) pen.arc(x, y, radius, 0, 2 * Math.PI);
  else pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
  pen.fill();
}

function drawGrid(pen: Pen, { width, height }: Film, cell: number): void {
  pen.fillStyle = GRID;
  for (let x = 0; x <= width; x += 5) pen.fillRect(x * cell - 0.5, 0, 1, height * cell);
  for (let y = 0; y <= height; y += 5) pen.fillRect(0, y * cell - 0.5, width * cell, 1);
}

function drawFigure(pen: Pen, figure: Figure, seat: number | undefined, cell: number): void {
  const [x, y] = [(figure.x + 0.5) * cell, (figure.y + 0.5) * cell];
  if (seat !== undefined) {
    pen.fillStyle = SEAT_COLORS[seat]!;
    badge(pen, seat, x, y, 0.78 * cell);
    // On a small screen the character is too small to read, and the solid badge says more.
    if (cell < 8) return;
    pen.fillStyle = GROUND;
    badge(pen, seat, x, y, 0.54 * cell);
  }
  pen.font = `bold ${(seat === undefined ? 1.15 : 0.9) * cell}px ${FONT}`;
  pen.fillStyle = legible(figure.color);
  const character = /\p{C}/u.test(figure.character) ? "?" : figure.character;
  pen.fillText(character, x, y + 0.06 * cell, cell);
}

/** A burst in the winner's colour spreads from each recent fight. It is larger when a wolf fell. */
function drawFights(pen: Pen, film: Film, frame: number, cell: number): void {
  for (const [round, place, winner, loser] of film.fights) {
    const age = (frame - round) / FLASH_FRAMES;
    if (age < 0 || age >= 1) continue;
    const size = film.species[loser]!.seat === undefined ? 0.6 : 2;
    const [x, y] = [place % film.width, Math.floor(place / film.width)];
    pen.globalAlpha = (1 - age) * (size > 1 ? 1 : 0.5);
    pen.strokeStyle = SEAT_COLORS[film.species[winner]!.seat ?? -1] ?? "#c9ced6";
    const radius = (1 + size * age) * cell;
    pen.lineWidth = 0.5 * size * cell;
    // A thick line of short dashes makes twelve rays.
    pen.setLineDash([0.1 * radius, (Math.PI / 6 - 0.1) * radius]);
    pen.beginPath();
    pen.arc((x + 0.5) * cell, (y + 0.5) * cell, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

function shorten(pen: Pen, text: string, room: number): string {
  const letters = [...text].slice(0, 60);
  if (pen.measureText(text).width <= room) return text;
  while (letters.length > 1 && pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

function drawScore(pen: Pen, seat: number, name: string, count: number, width: number): void {
  const unit = width * SCOREBOARD;
  const fromEdge = (distance: number): number => (seat === 0 ? distance : width - distance);
  pen.fillStyle = SEAT_COLORS[seat]!;
  badge(pen, seat, fromEdge(0.55 * unit), unit / 2, 0.24 * unit);
  pen.font = `bold ${0.72 * unit}px system-ui, sans-serif`;
  pen.textAlign = seat === 0 ? "right" : "left";
  pen.fillText(String(count), fromEdge(width / 2 - 0.3 * unit), 0.54 * unit);
  pen.font = `600 ${0.48 * unit}px system-ui, sans-serif`;
  pen.textAlign = seat === 0 ? "left" : "right";
  pen.fillText(shorten(pen, name, width / 2 - 2.6 * unit), fromEdge(unit), 0.53 * unit);
}

const drawing: ReplayDrawing<Film> = ({ data: film }, names) => {
  const figuresAt = project(film);
  const seatOf = ({ species }: Figure): number | undefined => film.species[species]!.seat;
  const scoreboard = film.species.some(({ seat }) => seat !== undefined) ? SCOREBOARD : 0;
  return {
    aspect: 1 / (film.height / film.width + scoreboard),
    framesPerSecond: 15,
    draw(pen, frame, width, height) {
      const cell = width / film.width;
      const figures = figuresAt(frame);
      pen.save();
      pen.fillStyle = GROUND;
      pen.fillRect(0, 0, width, height);
      pen.textBaseline = "middle";
      pen.textAlign = "center";
      pen.translate(0, width * scoreboard);
      drawGrid(pen, film, cell);
      for (let age = Math.min(frame, TRAIL_FRAMES); age > 0; age--) {
        pen.globalAlpha = 0.4 * (1 - age / (TRAIL_FRAMES + 1));
        for (const figure of figuresAt(frame - age)) {
          const seat = seatOf(figure);
          if (seat === undefined) continue;
          pen.fillStyle = SEAT_COLORS[seat]!;
          badge(pen, seat, (figure.x + 0.5) * cell, (figure.y + 0.5) * cell, 0.25 * cell);
        }
      }
      drawFights(pen, film, frame, cell);
      for (const figure of figures) drawFigure(pen, figure, seatOf(figure), cell);
      pen.translate(0, -width * scoreboard);
      pen.fillStyle = "#05070a";
      pen.fillRect(0, 0, width, width * scoreboard);
      headCounts(film, figures).forEach((count, index) => {
        const { seat } = film.species[index]!;
        if (seat !== undefined) drawScore(pen, seat, names[seat] ?? "Wolf", count, width);
      });
      pen.restore();
    },
    caption: (frame) =>
      `Round ${frame.toLocaleString("en-US")} of ${film.rounds.toLocaleString("en-US")}`,
  };
};

export default drawing;
