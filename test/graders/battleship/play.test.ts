import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SavedGame } from "../../../graders/battleship/play/saved-game.js";
import {
  cellAt,
  cellName,
  CELLS,
  placesOf,
  randomFleet,
} from "../../../graders/battleship/rules/board.js";
import { Duel } from "../../../graders/battleship/rules/duel.js";
import { loadGame, saveGame } from "../../../src/base/storage/saved-game.js";
import { seededRandom } from "../../../src/sandbox/values/random.js";
import { gradebox, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { gradeboxInTerminal, tmuxPath } from "../../support/terminal.js";

const times = (count, key) => Array(Math.abs(count)).fill(key);

async function open(file, args = [], env = {}) {
  const command = ["play", "battleship", ...args, "--save", file, "--seed", "1"];
  const terminal = await gradeboxInTerminal(command, { env });
  await terminal.waitFor("New game");
  return terminal;
}

/** The keys that fire at each cell in turn, with the crosshair starting on `from`. */
function firing(from, cells) {
  return cells.flatMap((cell, index) => {
    const before = cells[index - 1] ?? from;
    const down = Math.floor(cell / 10) - Math.floor(before / 10);
    const right = (cell % 10) - (before % 10);
    return [
      ...times(down, down < 0 ? "Up" : "Down"),
      ...times(right, right < 0 ? "a" : "d"),
      "Enter",
    ];
  });
}

describe.skipIf(!tmuxPath)("in a terminal", () => {
  it("plays to the end, with a quit and a resume on the way", async () => {
    const file = join(scratchFolder(), "saves", "game.json");
    const first = await open(file);
    await first.press("Enter", "Enter", "Enter", "Enter", "Enter", "r", "Enter");
    const clash = await first.waitFor("Not here: the Aircraft Carrier is in the way");
    expect(clash).toMatch(/1 \[!\] A {2}A[^]*2 \[B\]/);
    await first.press("Down", "Enter");
    for (const row of [1, 2, 3])
      await first.press("Enter", "Right", ...times(row, "Down"), "Enter");
    await first.waitFor("Your fleet is ready");
    await first.press("Enter");
    const start = await first.waitFor("Shot 1: aiming at A1");
    expect(start).toMatch(/2 {2}B {2}C {2}C {2}C/);
    const enemyWaters = start
      .split("\n")
      .slice(3, 13)
      .map((line) => line.slice(41));
    expect(enemyWaters.join()).not.toMatch(/[A-Z]/);

    const saved = JSON.parse(readFileSync(file, "utf8"));
    expect(saved.formatVersion).toBe(1);
    const targets = saved.fleets[1].flatMap(placesOf).map(cellAt);
    await first.press(...firing(0, targets.slice(0, 6)), "Enter");
    const before = await first.waitFor(`${cellName(targets[5])}: hit. Aim at a new cell`);
    expect(before).toMatch(/Aircraft Carrier +xxxxx +sunk[^]*3-4 left/);
    await first.press("C-c");
    expect(await first.finished()).toMatchObject({
      code: 0,
      restored: true,
      screen: expect.stringContaining("Your game is saved"),
    });

    const second = await open(file, [], { NO_COLOR: "1" });
    await second.waitFor("Saved: 6 shots against random");
    await second.press("Enter");
    await second.waitFor((screen) => screen === before);
    await second.press(...firing(targets[5], targets.slice(6)));
    await second.waitFor("You win, in 17 shots!");
    await second.press("Escape");
    await second.waitFor("There is no saved game");
    await second.press("Up", "Enter");
    expect(await second.finished()).toMatchObject({ code: 0, restored: true });
    expect(existsSync(file)).toBe(false);
  });

  it("lets two computers play while one watches", async () => {
    const terminal = await open(join(scratchFolder(), "game.json"));
    await terminal.press("Down", "Down", "Enter", "Enter", "Up", "Enter");
    await terminal.waitFor(/Round [1-9].*4 shots a second[^]*Fleet of random.*Fleet of density/);
    await terminal.press("Space");
    await terminal.waitFor("paused");
    await terminal.press("e");
    await terminal.waitFor(/density wins, in \d+ shots/);
  });

  it("explains a damaged save, and a student's unfinished Player", async () => {
    const file = join(scratchFolder({ "game.json": '{"formatVer' }), "game.json");
    const terminal = await open(file, [join(projectRoot, "assignments", "battleship")]);
    await terminal.waitFor("damaged");
    await terminal.press("Enter", "Enter", "Up", "Up", "Enter", "Down", "Enter");
    await terminal.waitFor(
      /cannot finish a game[^]*placeShips is not written yet[^]*Player\.ts:\d+/,
    );
  });
});

it("says that it needs a terminal", async () => {
  const { code, stderr } = await gradebox([
    "play",
    "battleship",
    "--save",
    join(scratchFolder(), "game.json"),
  ]);
  expect({ code, stderr }).toEqual({
    code: 2,
    stderr: expect.stringContaining("needs a terminal"),
  });
});

describe("a saved game", () => {
  const random = seededRandom(1);
  const newDuel = () => new Duel("hunt", [randomFleet(random), randomFleet(random)], CELLS);
  const reading = async (file) => {
    const saved = new SavedGame(file, { save: saveGame, load: loadGame });
    await saved.read();
    return saved;
  };

  it.each([
    [{ shots: [3, 3] }, "damaged"],
    [{ shots: [100] }, "damaged"],
    [{ replies: [0, 1] }, "damaged"],
    [{ fleets: [[], []] }, "damaged"],
    [{ opponent: null }, "damaged"],
    [{ formatVersion: 2 }, "newer Gradebox"],
  ])("with %j is refused, and outlives the next game", async (change, problem) => {
    const file = join(scratchFolder(), "game.json");
    await (await reading(file)).keep(newDuel());
    saveGame(file, { ...loadGame(file), ...change });
    const text = readFileSync(file, "utf8");
    const saved = await reading(file);
    expect(saved).toMatchObject({ duel: undefined, problem: expect.stringContaining(problem) });
    await saved.keep(newDuel());
    expect(readFileSync(`${file}.bak`, "utf8")).toBe(text);
    expect((await reading(file)).duel.opponent).toBe("hunt");
  });

  it("that cannot be written is reported, and play goes on", async () => {
    const saved = await reading(join(scratchFolder({ file: "" }), "file", "game.json"));
    await saved.keep(newDuel());
    expect(saved.problem).toContain("not saved");
    expect(saved.duel.fire(0)).toBe(true);
  });
});
