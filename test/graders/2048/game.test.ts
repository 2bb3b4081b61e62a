import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gradebox, gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { gradeboxInTerminal, openTerminal, tmuxPath } from "../../support/terminal.js";
import { goingUp, SOLUTION, withMistake } from "./work.js";

const OURS = "graders/2048/solution";
const PAIR = "2 2 . . / . . . . / . . . . / 8 . . .";

/** The tiles on the screen, row by row, with 0 for none. */
function tilesOn(screen) {
  const lines = screen.split("\n");
  return [3, 7, 11, 15].flatMap((row) => lines[row].split("│").slice(1, 5).map(Number));
}

const figures = (score, moves) => new RegExp(`│ +${score} │ │ +\\d+ │ │ +${moves} │`);

async function play(folder, board, options) {
  const terminal = await gradeboxInTerminal(
    ["play", "2048", folder, "--seed", "1", "--board", board],
    options,
  );
  await terminal.waitFor("Arrows or WASD");
  return terminal;
}

describe.skipIf(!tmuxPath)("play", () => {
  it("is won at 2048, goes on, starts again, and restores the terminal", async () => {
    const terminal = await play(OURS, "1024 1024 . . / . . . . / . . . . / . . . .");
    expect(await terminal.screen({ colors: true })).toContain("48;5;");
    await terminal.press("Up", "Left");
    const won = await terminal.waitFor("Enter keep going");
    expect(won).toMatch(figures(2048, 1));
    expect(tilesOn(won).filter(Boolean)).toEqual([2048, expect.toBeOneOf([2, 4])]);
    await terminal.press("Enter", "s");
    await terminal.waitFor(figures(2048, 2));
    await terminal.press("n");
    await terminal.waitFor(figures(0, 0));
    await terminal.press("q");
    expect(await terminal.finished()).toEqual({
      code: 0,
      restored: true,
      screen: expect.stringContaining("Best score: 2048"),
    });
  });

  it("is over on a full board with no merge, and needs no colour", async () => {
    const board = ". 8 16 32 / 16 32 64 128 / 8 16 32 64 / 16 32 64 128";
    const terminal = await play(OURS, board, { env: { NO_COLOR: "1" } });
    await terminal.press("a");
    expect(tilesOn(await terminal.waitFor("Game over")).slice(0, 3)).toEqual([8, 16, 32]);
    expect(await terminal.screen({ colors: true })).not.toContain("48;5;");
  });

  it("names the unfinished functions in a kit, which has no solution, and plays on the rest", async () => {
    const kit = join(scratchFolder(), "kit");
    expect((await gradebox(["init", "2048", kit])).code).toBe(0);
    symlinkSync(join(projectRoot, "node_modules"), join(kit, "node_modules"));
    writeFiles(kit, {
      "Game2048Helper.ts": SOLUTION["Game2048Helper.ts"].replace(
        "merge(value)",
        "merge(merge(value))",
      ),
    });
    const command = [
      process.execPath,
      join(kit, ".gradebox/dist/cli.js"),
      "play",
      "2048",
      "--board",
      PAIR,
    ];
    const terminal = await openTerminal(command, { cwd: kit });
    const door = await terminal.waitFor("let ours stand in");
    expect(door).toContain("nextValue is not written yet");
    expect(door).not.toContain("moveAndMergeEqual");
    await terminal.press("Enter", "Left");
    const screen = await terminal.waitFor("That move LEFT broke the rules");
    expect(tilesOn(screen)[0]).toBe(8);
    expect(screen).toMatch(/moveAndMergeEqual +yours[^]*moveValues +ours/);
  });

  it.each([
    ["throws", 'throw new Error("\\x1b[2Joops");', "\\u001b[2Joops"],
    ["hangs", "for (;;);", "this loop never ends"],
    ["corrupts the board", 'board.set(board.getCell(1, 1), "two");', 'It put "two"'],
  ])(
    "keeps the board when a function %s, and lets ours finish the move",
    async (_fault, code, message) => {
      // The first look at the functions has one tile on the board, and must not meet the fault.
      const terminal = await play(
        goingUp(`if (board.any((tile) => tile === 8)) { ${code} }`),
        PAIR,
      );
      await terminal.press("Up");
      const stopped = await terminal.waitFor("let ours stand in");
      expect(stopped).toContain("moveValues failed");
      expect(stopped).toContain(message);
      expect(tilesOn(stopped).filter(Boolean)).toEqual([2, 2, 8]);
      await terminal.press("Enter");
      expect(tilesOn(await terminal.waitFor(figures(0, 1)))[4]).toBe(8);
      await terminal.press("C-c");
      expect(await terminal.finished()).toMatchObject({ code: 0, restored: true });
    },
  );
});

it.each([
  [[], "needs a terminal"],
  [["--board", "2 3"], "--board takes 16 cells"],
])("play %j explains itself", async (flags, message) => {
  const { code, stderr } = await gradebox(["play", "2048", OURS, ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("simulate", () => {
  const simulate = (folder, ...flags) => [
    "simulate",
    "2048",
    folder,
    "--seed",
    "1",
    "--games",
    "3",
    ...flags,
  ];

  it("plays the same games to their end, whatever --jobs is", async () => {
    const [one, two] = await Promise.all(
      ["1", "2"].map((jobs) =>
        gradeboxJson(simulate(OURS, "--strategy", "random", "--jobs", jobs)),
      ),
    );
    expect(one).toEqual(two);
    expect(one.standIns).toEqual([]);
    expect(
      one.games.map(({ ending, brokeRules, largestTile }) => [
        ending,
        brokeRules,
        largestTile >= 16,
      ]),
    ).toEqual(Array(3).fill(["over", false, true]));
  });

  it("reports the tiles reached, and who stood in", async () => {
    const { stdout } = await gradebox(simulate("assignments/2048", "--rounds", "20"));
    expect(stdout).toMatch(/Tile +Reached it +Ended on\n +\d+ +100\.0%/);
    expect(stdout).toContain("3 games reached the limit");
    expect(stdout.match(/Ours stood in/g)).toHaveLength(5);
  });

  it("says when moves break the rules", async () => {
    const { stdout } = await gradebox(
      simulate(withMistake("moveValues/short-circuit"), "--rounds", "20"),
    );
    expect(stdout).toContain("3 games had a move that broke the rules");
  });

  it("stops at a function that throws, and names its line", async () => {
    const { code, stderr } = await gradebox(
      simulate(goingUp('if (board.any((tile) => tile === 8)) throw new Error("oops");')),
    );
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/moveValues broke off a game.*oops \(Game2048\.ts:\d+\)/),
    ]);
  });
});
