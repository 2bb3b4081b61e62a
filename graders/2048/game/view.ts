import { beside, box, styled, type TextColor, type View } from "gradebox";
import { rowsOf, WIDTH, type Grid, type Tile } from "../rules/grid.js";
import { explain, FUNCTION_NAMES } from "./crew.js";
import type { Table } from "./table.js";

export const SCREEN = { width: 78, height: 24 };
const TILE = { width: 8, height: 3 };
const PANEL_WIDTH = 36;
const TEXT_WIDTH = SCREEN.width - 2;

/** From 2 upwards: cool to warm, and gold for 2048. Each is in the 256-colour palette too. */
const TILE_COLORS: TextColor[] = [
  [215, 215, 255],
  [135, 215, 255],
  [95, 215, 175],
  [175, 215, 95],
  [255, 175, 95],
  [255, 95, 95],
  [215, 0, 95],
  [175, 0, 175],
  [95, 0, 215],
  [0, 95, 215],
  [255, 215, 0],
  [95, 95, 95],
];

const dim = (view: View): View => styled(view, { dim: true });
const bold = (view: View, color?: TextColor): View => styled(view, { bold: true, color });
const paragraph = (text: string, width: number, height?: number): View =>
  box(text, { width, height, wrap: true });

function tileView(tile: Tile): View {
  const face = box(["", `${tile ?? ""}`], { ...TILE, align: "center" });
  if (tile === null) return face;
  const rank = Math.max(0, Math.floor(Math.log2(tile)) - 1);
  return styled(face, { bold: true, background: TILE_COLORS[rank] ?? TILE_COLORS.at(-1) });
}

function boardView(grid: Grid): View {
  const rule = (left: string, joint: string, right: string): View =>
    dim(left + Array(WIDTH).fill("─".repeat(TILE.width)).join(joint) + right);
  const wall = dim(Array<string>(TILE.height).fill("│"));
  const rows = rowsOf(grid).map((row, at) => [
    at === 0 ? rule("┌", "┬", "┐") : rule("├", "┼", "┤"),
    beside([wall, ...row.flatMap((tile) => [tileView(tile), wall])]),
  ]);
  return [rows, rule("└", "┴", "┘")];
}

function news({ phase, troubles: [trouble], wrongMove }: Table): View {
  const item = (title: string, color: TextColor, text: string): View => [
    bold(title, color),
    paragraph(text, PANEL_WIDTH),
  ];
  if (trouble) return item(`${trouble.name} failed`, "red", explain(trouble.failure));
  if (phase === "won") return item("You win!", "green", "You made 2048.");
  if (phase === "over") return item("Game over", "red", "The board is full, and no merge is left.");
  if (phase === "loading") return dim("Loading your code…");
  if (!wrongMove) return [];
  return item(
    `That move ${wrongMove} broke the rules`,
    "magenta",
    'Your code made it. "gradebox check" shows a small example.',
  );
}

function panel(table: Table): View {
  const figure = (title: string, value: number): View =>
    box(bold(`${value}`), { title, width: 7, align: "right", border: true });
  const owners = FUNCTION_NAMES.map((name) =>
    beside([
      box(name, { width: 25 }),
      table.standIns.includes(name) ? bold("ours", "magenta") : dim("yours"),
    ]),
  );
  const figures = beside(
    [figure("Score", table.score), figure("Best", table.best), figure("Moves", table.moves)],
    1,
  );
  return box([figures, "", owners, "", news(table)], { width: PANEL_WIDTH, height: 17 });
}

function keyTips(tips: Record<string, string>): View {
  return beside(
    Object.entries(tips).map(([key, action]) => beside([bold(key), dim(action)], 1)),
    3,
  );
}

function tipsFor(phase: Table["phase"]): Record<string, string> {
  if (phase === "trouble") return { Enter: "let ours stand in", Q: "quit" };
  const always = { N: "new game", Q: "quit" };
  if (phase === "won") return { Enter: "keep going", ...always };
  return phase === "playing" ? { "Arrows or WASD": "move", ...always } : always;
}

function page(body: View, tips: Record<string, string>): View {
  return beside([" ", [bold("2048"), box(body, { height: SCREEN.height - 3 }), "", keyTips(tips)]]);
}

export function gameView(table: Table): View {
  const printed = table.printed.map((line) =>
    beside([dim("printed"), box(line, { width: TEXT_WIDTH - 8 })], 1),
  );
  return page([beside([boardView(table.grid), panel(table)], 3), printed], tipsFor(table.phase));
}

/** Shown before the first game, if any function is not ready. */
export function unfinishedView({ troubles }: Table): View {
  const items = troubles.map(({ name, failure }) => {
    const [text, width] = [explain(failure), TEXT_WIDTH - 2];
    return [bold(name, "red"), beside(["  ", paragraph(text, width, text.length > width ? 2 : 1)])];
  });
  const offer = "You can play all the same, with ours in their place and yours for the rest.";
  return page(
    ["", "These functions are not finished yet:", "", items, "", offer],
    tipsFor("trouble"),
  );
}
