import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";

const grader = (...path) => join(projectRoot, "graders", "battleship", ...path);
const SEEDS = process.env.GRADEBOX_THOROUGH ? 20 : 1;

async function grade(source, ...flags) {
  const args = ["grade", "battleship", source, "--out", scratchFolder(), ...flags];
  const { students } = await gradeboxJson(args);
  return Object.fromEntries(students.map((student) => [student.id, student]));
}

/** A class whose students have the solution's helper files, and each a Player.ts of their own. */
function classOf(players) {
  const folder = scratchFolder();
  for (const [id, text] of Object.entries(players)) {
    cpSync(grader("solution"), join(folder, id), { recursive: true });
    writeFiles(join(folder, id), { "Player.ts": text });
  }
  return folder;
}

const wrong = (path) => readFileSync(grader("wrong", path, "Player.ts"), "utf8");
const withPlacer = (body) => `
  import { randomFleet } from "./fleet";
  import { Gunner } from "./Gunner";
  let games = 0;
  export class Player extends Gunner { placeShips() { games++; ${body} } }`;
const pointsIn = ({ checks }, name) =>
  checks.reduce((sum, { part, points }) => sum + (part === name ? points : 0), 0);
const failures = ({ checks }) => checks.filter(({ status }) => status === "failed");

describe("a fault costs points once", () => {
  let students;
  beforeAll(async () => {
    const players = {
      throws: withPlacer(`throw new Error("not yet");`),
      hangs: withPlacer("while (games > 1); return randomFleet();"),
      illegal: wrong("placement/returns-nothing"),
      emptiesFleet: wrong("placement/empties-fleet"),
    };
    students = await grade(classOf(players), "--seed", "1");
  });

  it.each(["throws", "hangs", "illegal", "emptiesFleet"])("a placeShips that %s", (id) => {
    expect(failures(students[id]).map(({ part }) => part)).toEqual(["placement"]);
    expect([pointsIn(students[id], "shooting"), pointsIn(students[id], "strength")]).toEqual([
      30, 40,
    ]);
  });
});

describe("a failure", () => {
  const cases = [
    ["placement/off-the-board", /does not fit on the board[^]*row 10 +\[!\]/],
    ["placement/crossing-ships", /overlaps the [^]*\[!\]/],
    ["placement/never-the-last-line", /99 cells used[^]*row {2}9 .*\[\?\]\n/],
    ["placement/random-only-at-load", /Every new Player places its ships in the same way/],
    ["placement/counts-games", /first game after loading always has the same fleet/],
    ["placement/list-outlives-the-game", /placed 2 times[^]*for game 2 in a row/],
    ["shooting/past-the-edge", /is off the board[^]*row: 10[^]*row 10 +\[!\]/],
    ["shooting/repeats-at-random", /Shot \d+ repeats shot \d+[^]*\[[oX]\]/],
    ["shooting/text-coordinates", /Shot 1 is not a coordinate[^]*row: "\d"/],
    ["shooting/crosses-ships-off-fleet", /changed FLEET[^]*Actual: +\[\]/],
    ["shooting/spoils-the-next-fleet", /only after a game has been played/],
  ];
  const idOf = (path) => path.split("/")[1];
  let students;
  beforeAll(async () => {
    const players = Object.fromEntries(cases.map(([path]) => [idOf(path), wrong(path)]));
    students = await grade(classOf(players), "--seed", "1", "--only", "placement,shooting");
  });

  it.each(cases)("of %s shows what is wrong", (path, shown) => {
    const [first, ...others] = failures(students[idOf(path)]).map(({ message }) => message);
    expect(first).toMatch(shown);
    for (const message of others) expect(message).toMatch(/^Your code went wrong in .* first\./);
  });
});

it(
  "gives our players more the stronger they are, and each nearly the same on every seed",
  async () => {
    // What the handout's mean shots earn, before the allowance for bad luck.
    const deserved = { random: 0, hunt: 22.2, parity: 26.3, lines: 36.3, density: 40 };
    const bundled = (name) =>
      buildSync({
        entryPoints: [grader("players", name, "Player.ts")],
        bundle: true,
        format: "esm",
        write: false,
      }).outputFiles[0].text;
    const source = scratchFolder(
      Object.fromEntries(Object.keys(deserved).map((name) => [`${name}/Player.js`, bundled(name)])),
    );
    const runs = [];
    for (let seed = 1; seed <= Math.max(3, SEEDS); seed++)
      runs.push(await grade(source, "--seed", String(seed)));
    const scoresOf = (name) => runs.map((students) => students[name].score - 60);
    let weaker = -1;
    for (const [name, points] of Object.entries(deserved)) {
      const [least, most] = [Math.min(...scoresOf(name)), Math.max(...scoresOf(name))];
      expect(least, name).toBeGreaterThanOrEqual(points);
      expect(most, name).toBeLessThanOrEqual(points && points + 4);
      expect(least, name).toBeGreaterThan(weaker);
      weaker = most;
    }
    expect(new Set(scoresOf("hunt")).size).toBeGreaterThan(1);
  },
  240_000 * SEEDS,
);

it("gives nearly the same on every seed to a player that chooses its way as it loads", async () => {
  const hunter = wrong("strength/hunt-and-target").replace("if (result", "if (isKeen && result");
  const source = classOf({ moody: `const isKeen = Math.random() < 0.7;\n${hunter}` });
  for (const seed of ["1", "2", "3"]) {
    // It takes 66 shots when keen and 95 when not, and so 75 on average.
    const { moody } = await grade(source, "--seed", seed);
    expect(Math.abs(pointsIn(moody, "strength") - 16), seed).toBeLessThan(2);
  }
});

it(
  "steadily charges a fault that shows in only some games, by how often it does",
  async () => {
    const hunter = wrong("strength/hunt-and-target");
    const flaky = (method, games, slip) =>
      hunter.replace(
        `${method}() {`,
        `isBad = Math.random() < 1 / ${games};\n${method}() { const { isBad } = this; ${slip}`,
      );
    const source = classOf({
      often: flaky("nextShot", 4, 'if (isBad) throw new Error("oops");'),
      seldom: flaky("nextShot", 30, "while (isBad);"),
      placer: flaky("placeShips", 100, "while (isBad);"),
    });
    const runs = [];
    for (let seed = 1; seed <= Math.max(2, SEEDS); seed++)
      runs.push(await grade(source, "--seed", String(seed)));
    // The points of each check, times the chance that all the games of a try go well.
    const deserved = {
      often: ["shooting", 15.5],
      seldom: ["shooting", 27.5],
      placer: ["placement", 28.5],
    };
    for (const [id, [part, points]] of Object.entries(deserved)) {
      const scores = runs.map((students) => students[id].score);
      expect(Math.max(...scores) - Math.min(...scores), id).toBeLessThanOrEqual(4);
      for (const students of runs) {
        expect(Math.abs(pointsIn(students[id], part) - points), id).toBeLessThan(2);
        expect(failures(students[id])[0].failure.location.source).toContain("isBad");
      }
    }
  },
  120_000 * SEEDS,
);

it("marks the sample class as its folders' names say", async () => {
  const students = await grade(join(projectRoot, "submissions", "battleship"), "--seed", "1");
  const failed = Object.values(students).map((student) => [
    student.id,
    failures(student)
      .map(({ id }) => id)
      .join(),
  ]);
  expect(Object.fromEntries(failed)).toEqual({
    "sample-01-density": "",
    "sample-02-javascript": "",
    "sample-03-lines": "strength.expert",
    "sample-04-hunt-and-target": "strength.good,strength.expert",
    "sample-05-crossing-ships": "placement.legal,strength.good,strength.expert",
    "sample-06-past-the-edge": expect.stringMatching(/^shooting\.finishes,.*strength\.fair$/),
    "sample-07-shared-state": "shooting.startsAfresh,strength.good,strength.expert",
    "sample-08-endless-placing": "placement.legal,strength.good,strength.expert",
  });
});
