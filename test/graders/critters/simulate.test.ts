import { describe, expect, it } from "vitest";
import { gradebox, gradeboxJson } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { match, pack, player, wolfText } from "./arena.js";

const SOLUTION = "graders/critters/solution";
const simulate = async (...args) => (await gradeboxJson(["simulate", "critters", ...args])).games;
const sum = (values) => values.reduce((total, value) => total + value);

// The mean and standard deviation of survivors in 2,000 games of a public Java simulator.
it.each([
  [100, { Stone: [19.15, 2.24], Bear: [9.25, 2.5], Lion: [4.98, 1.89], Tiger: [12.99, 2.68] }],
  [1000, { Stone: [16.23, 3.08], Bear: [0.25, 0.71], Lion: [0.33, 0.57], Tiger: [8.24, 3.21] }],
])("leaves as many survivors after %i rounds as another simulator", async (rounds, reference) => {
  const games = await simulate("--games", "2000", "--rounds", String(rounds), "--seed", "1");
  expect(Object.keys(games[0].alive)).toEqual(Object.keys(reference));
  for (const [species, [theirMean, theirDeviation]] of Object.entries(reference)) {
    const counts = games.map(({ alive }) => alive[species]);
    const mean = sum(counts) / 2000;
    const variance = sum(counts.map((count) => (count - mean) ** 2)) / 1999;
    const standardError = Math.sqrt((variance + theirDeviation ** 2) / 2000);
    expect(Math.abs(mean - theirMean) / standardError, species).toBeLessThan(4);
  }
});

it("counts a kill for every death, whatever the number of jobs", async () => {
  const args = [SOLUTION, "--games", "12", "--rounds", "50", "--seed", "5"];
  const games = await simulate(...args, "--jobs", "1");
  expect(await simulate(...args, "--jobs", "2")).toEqual(games);
  for (const { alive, kills } of games) {
    expect(sum(Object.values(alive)) + sum(Object.values(kills))).toBe(125);
    expect(kills.Wolf).toBeGreaterThan(0);
  }
});

it("plays the tournament's game from the same seed", async () => {
  const [game] = await simulate(SOLUTION, "--against", "alpha", "--games", "1", "--seed", "9");
  const { scores, moves, winner } = await match([pack.solution, player("alpha")], 9);
  expect([game.alive.Wolf, game.alive.alpha, game.moves]).toEqual([...scores, moves]);
  expect(game.winner).toBe(["Wolf", "alpha"][winner] ?? null);
});

it("tells a Wolf that walks into its own pack, and always plays rock, how its wolves died", async () => {
  const wolf = `import { Color, EAST, NORTH, ROCK } from "./critter";
    export class Wolf {
      fight() { return ROCK; }
      getColor() { return Color.RED; }
      getMove() { return Math.random() < 0.5 ? NORTH : EAST; }
      toString() { return "☠️"; }
    }`;
  const args = [scratchFolder({ "Wolf.ts": wolf }), "--games", "4", "--seed", "1"];
  const { games, scouting } = await gradeboxJson(["simulate", "critters", ...args]);
  const lost = 25 - sum(games.map(({ alive }) => alive.Wolf)) / 4;
  const [killers, attacks] = scouting.counts.map(({ rows }) =>
    Object.fromEntries(rows.map(({ label, own }) => [label, own])),
  );
  expect(sum(Object.values(killers))).toBe(lost);
  expect(killers["Its own pack"]).toBeGreaterThan(0);
  expect(attacks).toEqual({
    'ROCK against "☠️"': killers["Its own pack"],
    'ROCK against "S"': killers.Stones,
    'ROCK against "L"': killers.Lions,
    'ROCK against "T"': killers.Tigers,
  });
});

it("prints a table, and takes species as people type them", async () => {
  const { stdout } = await gradebox([
    "simulate",
    "critters",
    "--species",
    "tigers = 1, STONE",
    "--count",
    "3",
    "--games",
    "2",
    "--seed",
    "1",
  ]);
  expect(stdout).toMatch(/Species +At start +Survivors +Range +Kills\nStone +3 .*\nTiger +1 /);
});

describe("refuses", () => {
  it.each([
    [["--species", "Fox"], "Choose from Stone, Bear, Lion, Tiger, Wolf"],
    [["--species", "Wolf"], "Name the folder with the Wolf"],
    [["--species", "Bear=0"], "leaves the world empty"],
    [["--width", "5", "--height", "5"], "100 critters do not fit in a world of 5 by 5"],
    [["--against", "nobody"], "pup, rover, sentry, trickster, alpha"],
    [[scratchFolder({ "Bear.ts": "" })], "has no Wolf.ts"],
    [
      [
        scratchFolder({ "Wolf.ts": wolfText("getMove() { return 7; }") }),
        "--seed",
        "4",
        "--games",
        "1",
      ],
      "Wolf broke in the game with seed 4. Wolf.getMove returned 7",
    ],
  ])("bad input %#", async (args, message) => {
    const { code, stderr } = await gradebox(["simulate", "critters", ...args]);
    expect(stderr).toContain(message);
    expect(code).toBe(2);
  });
});
