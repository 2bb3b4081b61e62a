import {
  beside,
  box,
  seededRandom,
  type Contestant,
  type ScreenControl,
  type View,
} from "gradebox";
import { FLEET, randomFleet, type Cell } from "../../rules/board.js";
import { Duel } from "../../rules/duel.js";
import { Shipyard } from "../../rules/shipyard.js";
import type { App, Scene } from "../app.js";
import { boardView, shipSquare, WATER, type Square } from "../drawing/board.js";
import { heading, menu, page, warning, type MenuItem, type Tip } from "../drawing/page.js";
import { indexAfter, isBack, isConfirm, stepFor } from "../keys.js";
import { planDuel } from "../tasks.js";
import { battleScreen } from "./battle.js";
import { consult } from "./waiting.js";

const AT_RANDOM = FLEET.length;
const BEGIN = FLEET.length + 1;
const MENU_TIPS: Tip[] = [
  ["↑↓", "choose"],
  ["Enter", "select"],
  ["Esc", "back"],
];
const MOVING_TIPS: Tip[] = [
  ["←↑↓→", "move"],
  ["R", "rotate"],
  ["Enter", "place"],
  ["Esc", "put back"],
];

function squareOf(yard: Shipyard, cell: Cell): Square {
  const ship = yard.placed.find(({ cells }) => cells.includes(cell));
  if (!yard.held || !yard.heldCells.includes(cell)) return ship ? shipSquare(ship) : WATER;
  return {
    symbol: ship ? "!" : yard.held.ship.charAt(0),
    style: { color: yard.obstacle ? "red" : "green", inverse: true, bold: true },
    isMarked: true,
  };
}

function itemsOf({ placed, isReady }: Shipyard): MenuItem[] {
  const ships = FLEET.map(({ name, size }) => ({
    label: name,
    note: "■".repeat(size).padEnd(6) + (placed.some((ship) => ship.name === name) ? "placed" : ""),
  }));
  return [
    ...ships,
    { label: "Place all at random" },
    { label: "Start the battle", isOff: !isReady },
  ];
}

function adviceOf({ held, obstacle, isReady }: Shipyard): View {
  if (obstacle) return warning(`Not here: the ${obstacle.name} is in the way.`);
  if (held) return `Move the ${held.ship} to where you want it.`;
  if (isReady) return "Your fleet is ready. You can still move any ship.";
  return "Place all five ships to start. They may touch, but not overlap.";
}

export function placementScreen(app: App, rival: Contestant): Scene {
  const yard = new Shipyard();
  let selected = 0;

  async function begin(control: ScreenControl): Promise<void> {
    const input = { seed: app.nextSeed(), target: yard.placed };
    const plan = await consult(app, control, planDuel, [rival], input);
    if (!plan) return;
    const duel = new Duel(rival.name, [yard.placed, plan.fleet], plan.shots);
    await app.saved.keep(duel);
    app.show(battleScreen(app, duel));
  }

  function onMovingKey(key: string): void {
    const step = stepFor(key);
    if (step) yard.move(step);
    else if (key === "r") yard.rotate();
    else if (isBack(key)) yard.putBack();
    else if (isConfirm(key) && yard.drop()) {
      const next = FLEET.findIndex(({ name }) => !yard.placed.some((ship) => ship.name === name));
      selected = next < 0 ? BEGIN : next;
    }
  }

  return {
    draw(size) {
      const board = boardView("Your waters", (cell) => squareOf(yard, cell));
      const ships = box(["", menu(itemsOf(yard), selected)], { width: 37 });
      const title = heading(`Place your fleet against ${rival.name}`);
      const content = ["", "", title, "", beside([board, ships], 3), "", adviceOf(yard)];
      return page(size, content, yard.held ? MOVING_TIPS : MENU_TIPS);
    },
    async onKey(key, control) {
      if (yard.held) return onMovingKey(key);
      selected = indexAfter(key, selected, BEGIN + 1);
      if (isBack(key)) app.showStart();
      if (!isConfirm(key)) return;
      if (selected < AT_RANDOM) yard.pickUp(FLEET[selected]!.name);
      else if (selected === AT_RANDOM) yard.placeAll(randomFleet(seededRandom(app.nextSeed())));
      else if (yard.isReady) await begin(control);
    },
  };
}
