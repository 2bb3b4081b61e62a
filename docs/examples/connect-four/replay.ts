import type { ReplayDrawing } from "gradebox";
import { OPENING_MOVES } from "./opening.js";

const SIDES = [
  { color: "#e5484d", label: "red" },
  { color: "#f5c518", label: "yellow" },
];

interface Disc {
  column: number;
  row: number;
  seat: number;
}

/** The discs that lie in a line of four. */
function fours(discs: Disc[]): Disc[] {
  const directions = [-1, 0, 1].map((up) => [1, up]).concat([[0, 1]]);
  return discs.flatMap(({ column, row, seat }) =>
    directions.flatMap(([right, up]) => {
      const line = [0, 1, 2, 3].flatMap((step) =>
        discs.filter(
          (disc) =>
            disc.seat === seat &&
            disc.column === column + step * right &&
            disc.row === row + step * up,
        ),
      );
      return line.length === 4 ? line : [];
    }),
  );
}

const drawing: ReplayDrawing = (replay, names) => {
  const heights = Array<number>(7).fill(0);
  const discs = (replay.data as number[]).map((column, move): Disc => {
    return { column, row: heights[column]++, seat: move % 2 };
  });
  return {
    aspect: 7 / 6,
    framesPerSecond: 2,
    sides: SIDES,
    draw(context, frame, width, height) {
      const cell = width / 7;
      const circle = (column: number, row: number, color: string, radius = 0.4): void => {
        context.fillStyle = color;
        context.beginPath();
        context.arc(
          (column + 0.5) * cell,
          height - (row + 0.5) * cell,
          cell * radius,
          0,
          2 * Math.PI,
        );
        context.fill();
      };
      context.fillStyle = "#1d4ed8";
      context.fillRect(0, 0, width, height);
      for (let hole = 0; hole < 42; hole++) circle(hole % 7, Math.floor(hole / 7), "#0f172a");
      const played = discs.slice(0, frame);
      for (const { column, row } of fours(played)) circle(column, row, "#ffffff", 0.5);
      for (const { column, row, seat } of played) circle(column, row, SIDES[seat].color);
    },
    caption(frame) {
      const disc = discs[frame - 1];
      if (!disc) return "";
      return frame <= OPENING_MOVES
        ? `A ${SIDES[disc.seat].label} disc falls in column ${disc.column} by lot`
        : `${names[disc.seat]} plays column ${disc.column}`;
    },
  };
};

export default drawing;
