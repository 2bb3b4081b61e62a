import { plural, styled, type View } from "gradebox";
import { BOARD_SIZE, cellAt, cellName, coordinateOf, type Cell } from "../../rules/board.js";
import type { Duel } from "../../rules/duel.js";
import { describeResult } from "../../rules/ocean.js";
import type { App, Scene } from "../app.js";
import { heading, page, warning, type Tip } from "../drawing/page.js";
import { battleView } from "../drawing/side.js";
import { isBack, isConfirm, stepFor } from "../keys.js";

const TIPS: Tip[] = [
  ["←↑↓→", "aim"],
  ["Enter", "fire"],
  ["Esc", "save and leave"],
  ["o", "miss"],
  ["X", "hit"],
  ["#", "sunk"],
];

function statusOf({ battle, opponent, ownShots }: Duel, aim: Cell, problem?: string): View {
  const shots = plural(ownShots.length, "shot");
  if (battle.winner === 0) return styled(`You win, in ${shots}!`, { color: "green", bold: true });
  if (battle.winner === 1) return warning(`${opponent} wins, in ${shots}.`);
  const result = battle.target.results[ownShots.indexOf(aim)];
  const target = result
    ? `${cellName(aim)}: ${describeResult(result)}. Aim at a new cell.`
    : `Shot ${ownShots.length + 1}: aiming at ${cellName(aim)}`;
  return problem ? warning(`${target} (cannot save the game)`) : heading(target);
}

export function battleScreen(app: App, duel: Duel): Scene {
  const { battle } = duel;
  let aim = duel.ownShots.at(-1) ?? 0;
  return {
    draw(size) {
      const isOver = battle.winner !== undefined;
      const view = battleView(
        statusOf(duel, aim, app.saved.problem),
        { title: "Your waters", ocean: battle.oceans[0], showsShips: true, shooter: "They" },
        {
          title: `Enemy waters: ${duel.opponent}`,
          ocean: battle.oceans[1],
          showsShips: isOver,
          shooter: "You",
          aim: isOver ? undefined : aim,
        },
      );
      return page(size, view, isOver ? [["Esc", "back to the start"]] : TIPS);
    },
    async onKey(key) {
      const step = stepFor(key);
      if (step) {
        const { row, column } = coordinateOf(aim);
        const around = (line: number): number => (line + BOARD_SIZE) % BOARD_SIZE;
        aim = cellAt({ row: around(row + step.row), column: around(column + step.column) });
      } else if (isBack(key)) app.showStart();
      else if (isConfirm(key) && duel.fire(aim)) await app.saved.keep(duel);
    },
  };
}
