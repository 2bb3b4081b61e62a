import type { ReplayDrawing } from "gradebox";

const COLOURS = ["#e5484d", "#f5c518"];

const drawing: ReplayDrawing = (replay, names) => {
  const columns = replay.data as number[];
  const players = [`${names[0]} (red)`, `${names[1]} (yellow)`];
  return {
    aspect: 7 / 6,
    framesPerSecond: 2,
    draw(context, frame, width, height) {
      const cell = width / 7;
      const disc = (column: number, row: number, colour: string): void => {
        context.fillStyle = colour;
        context.beginPath();
        context.arc((column + 0.5) * cell, height - (row + 0.5) * cell, cell * 0.4, 0, 2 * Math.PI);
        context.fill();
      };
      context.fillStyle = "#1d4ed8";
      context.fillRect(0, 0, width, height);
      for (let hole = 0; hole < 42; hole++) disc(hole % 7, Math.floor(hole / 7), "#0f172a");
      const heights = Array<number>(7).fill(0);
      columns.slice(0, frame).forEach((column, move) => {
        disc(column, heights[column]++, COLOURS[move % 2]);
      });
    },
    caption: (frame) =>
      frame === 0 ? "" : `${players[(frame - 1) % 2]} plays column ${columns[frame - 1]}`,
  };
};

export default drawing;
