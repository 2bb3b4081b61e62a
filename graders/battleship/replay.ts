import type { ReplayDrawing } from "gradebox";
import { SEAT_COLORS } from "./colors.js";
import { Battle, SEATS, type BattleRecord, type Seat } from "./rules/battle.js";
import { BOARD_SIZE, cellName, columnLetter, columnOf, LINES, rowOf } from "./rules/board.js";
import { describeResult, type Ocean } from "./rules/ocean.js";

// Lengths are in tenths of a cell, since some browsers refuse to draw a font under one unit high.
const CELL = 10;
const SIDE = BOARD_SIZE * CELL;
const [WIDTH, HEIGHT] = [244, 130];
const BOARD_LEFT = [14, 136] as const;
const BOARD_TOP = 23;
const INK = {
  night: "#0d1b2a",
  sea: "#16324f",
  text: "#e6eef6",
  faint: "#8aa4bd",
  wreck: "#55606c",
  fire: "#ffe066",
};

type Canvas = CanvasRenderingContext2D;

const centre = (cell: number): [number, number] => [
  (columnOf(cell) + 0.5) * CELL,
  (rowOf(cell) + 0.5) * CELL,
];

function stroke(context: Canvas, color: string, width: number, trace: () => void): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.beginPath();
  trace();
  context.stroke();
}

function drawSea(context: Canvas): void {
  context.font = "6.5px system-ui, sans-serif";
  context.textAlign = "center";
  for (const line of LINES) {
    context.fillStyle = INK.faint;
    context.fillText(columnLetter(line), (line + 0.5) * CELL, -4.5);
    context.fillText(String(line + 1), -5.5, (line + 0.5) * CELL);
    context.fillStyle = INK.sea;
    for (const other of LINES)
      context.fillRect(line * CELL + 0.25, other * CELL + 0.25, CELL - 0.5, CELL - 0.5);
  }
}

function drawOcean(context: Canvas, ocean: Ocean, seat: Seat): void {
  context.lineCap = "round";
  for (const ship of ocean.fleet) {
    stroke(context, ocean.hitsLeft(ship) > 0 ? SEAT_COLORS[seat] : INK.wreck, 7.5, () => {
      context.moveTo(...centre(ship.cells[0]!));
      context.lineTo(...centre(ship.cells.at(-1)!));
    });
  }
  for (const cell of ocean.shots) {
    const [x, y] = centre(cell);
    if (!ocean.shipAt(cell)) stroke(context, INK.faint, 1.6, () => context.arc(x, y, 0.7, 0, 7));
    else {
      stroke(context, INK.fire, 1.2, () => {
        for (const slope of [-2, 2]) {
          context.moveTo(x - 2, y - slope);
          context.lineTo(x + 2, y + slope);
        }
      });
    }
  }
  const last = ocean.shots.at(-1);
  if (last !== undefined)
    stroke(context, INK.text, 0.7, () => context.arc(...centre(last), 5, 0, 7));
}

function drawHeading(context: Canvas, name: string, ocean: Ocean): void {
  context.fillStyle = INK.text;
  context.font = "600 7px system-ui, sans-serif";
  context.textAlign = "left";
  context.fillText(name.length > 21 ? `${name.slice(0, 20)}…` : name, 0, -14.5, SIDE - 30);
  context.fillStyle = INK.faint;
  context.font = "6.5px system-ui, sans-serif";
  context.textAlign = "right";
  context.fillText(`${ocean.afloat} afloat`, SIDE, -14.5);
}

const drawing: ReplayDrawing<BattleRecord> = ({ data: { fleets, shots } }, names) => {
  const battleAt = (frame: number): Battle => new Battle({ fleets, shots: shots.slice(0, frame) });
  const sinkings = battleAt(shots.length).turns.flatMap(({ result }, index) =>
    result.outcome === "sunk" ? [{ frame: index + 1 }] : [],
  );
  return {
    aspect: WIDTH / HEIGHT,
    framesPerSecond: 6,
    maxZoom: 2,
    sides: SEATS.map((seat) => ({
      color: SEAT_COLORS[seat],
      label: seat === 0 ? "left fleet" : "right fleet",
    })),
    moments: { name: "sinking", list: () => sinkings },
    draw(context, frame, width, height) {
      const { oceans } = battleAt(frame);
      context.fillStyle = INK.night;
      context.fillRect(0, 0, width, height);
      context.textBaseline = "middle";
      for (const seat of SEATS) {
        context.save();
        context.scale(width / WIDTH, height / HEIGHT);
        context.translate(BOARD_LEFT[seat], BOARD_TOP);
        drawHeading(context, names[seat] ?? "", oceans[seat]);
        drawSea(context);
        drawOcean(context, oceans[seat], seat);
        context.restore();
      }
    },
    caption(frame) {
      const { turns, winner } = battleAt(frame);
      const turn = turns.at(-1);
      if (!turn) return `${names[0]} shoots first.`;
      const shot = `${names[turn.seat]} fires at ${cellName(turn.cell)}: ${describeResult(turn.result)}`;
      return `Shot ${Math.ceil(frame / 2)}. ${shot}${winner === undefined ? "." : ", and wins."}`;
    },
  };
};

export default drawing;
