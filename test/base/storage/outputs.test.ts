import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeAtomically } from "../../../src/base/storage/atomic.js";
import { requireOutputFile, writeOutput } from "../../../src/base/storage/output.js";
import { saveGame } from "../../../src/base/storage/saved-game.js";
import { renderPage, markup } from "../../../src/base/text/html.js";
import { cliPath, gradebox, projectRoot } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { RIGHT, SUM } from "../../support/sum.js";

const isWindows = process.platform === "win32";
const OWN = {
  "Bear.ts": "export class Bear {}\n",
  "index.html": "<!doctype html>\n<p>My own page</p>\n",
  "class.json": '{\n "formatVersion": 1,\n "students": []\n}\n',
  "mine/grades.csv": "id,mark\ns1,7\n",
  "mine/standings.csv": "team,points\n",
  "mine/similarity.html": "<p>My notes</p>",
};
const course = scratchFolder({
  ...SUM,
  ...OWN,
  "class/s1/sum.ts": RIGHT,
  "bidders/a/Bidder.ts": "export const bid = () => 1;",
  "bidders/b/Bidder.ts": "export const bid = () => 2;",
});
const DUEL = join(projectRoot, "test/fixtures/duel");
const run = (line) =>
  gradebox(
    line.split(" ").map((word) => (word === "duel" ? DUEL : word)),
    { cwd: course },
  );
const read = (path) => readFileSync(join(course, path), "utf8");

describe("an output flag that names a file of another kind", () => {
  it.each([
    ["check sum class/s1 --html Bear.ts", "Bear.ts is not a page"],
    ["check sum class/s1 --html index.html", "index.html is not a page"],
    ["check sum class/s1 --html mine", "mine is a folder"],
    ["check sum class/s1 --junit Bear.ts/out.xml", "a file stands where a folder is needed"],
    ["grade sum class --junit class.json", "class.json is not a JUnit report"],
    ["grade sum class --out o --junit o/decisions.json", "keeps decisions under the name"],
    ["grade sum class --out Bear.ts", "a file stands where a folder is needed"],
    ["grade sum class --out mine", "grades.csv was not written by this command"],
    ["similarity sum class --out mine", "similarity.html was not written by this command"],
    ["tournament duel bidders --out mine", "standings.csv was not written by this command"],
    ["play critters --html Bear.ts", "Bear.ts is not a page"],
    ["simulate battleship --html Bear.ts", "Bear.ts is not a page"],
    ["play battleship --save Bear.ts", "Bear.ts is not a saved game"],
    ["play battleship --save class.json", "class.json is not a saved game"],
  ])("%s is refused before any work", async (line, cause) => {
    const { code, stdout, stderr } = await run(line);
    expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/\d of \d/);
    for (const [path, text] of Object.entries(OWN)) expect(read(path)).toBe(text);
    expect(existsSync(join(course, "gradebox-out"))).toBe(false);
  });

  it("is refused at the write too, for a game that did not declare its flag", () => {
    expect(() => saveGame(join(course, "Bear.ts"), {})).toThrow("not a saved game");
    expect(() => writeOutput(join(course, "Bear.ts"), "page", "")).toThrow("not a page");
  });

  it("is told from an earlier output, and from an empty file", () => {
    const folder = scratchFolder({
      page: renderPage({ title: "A", body: markup``, styles: [] }),
      junit: '<?xml version="1.0"?>\n<testsuites></testsuites>',
      empty: "",
    });
    for (const kind of ["page", "junit"]) {
      for (const name of [kind, "empty"]) writeOutput(join(folder, name), kind, "");
      expect(readFileSync(join(folder, kind), "utf8")).toBe("");
      expect(() => requireOutputFile(join(folder, "new", "file"), kind)).not.toThrow();
    }
  });
});

it.skipIf(isWindows)("a write keeps a link, and the file's permissions", () => {
  const folder = scratchFolder({ real: "old" });
  chmodSync(join(folder, "real"), 0o600);
  symlinkSync("real", join(folder, "link"));
  writeAtomically(join(folder, "link"), "new");
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "real"), "utf8")).toBe("new");
  expect(statSync(join(folder, "real")).mode & 0o777).toBe(0o600);
});

it.each([
  ["grade sum class --out g", "g/seed.json"],
  ["tournament duel bidders --games 2 --out t", "t/tournament-state/seed.json"],
  ["export sum --format gradescope --out e", "e/seed.json"],
])("%s announces a seed that is changed or drawn again", async (line, seedFile) => {
  expect((await run(`${line} --seed 5`)).stderr).not.toContain("seed");
  expect((await run(line)).stderr).not.toContain("seed");
  expect((await run(`${line} --seed 6`)).stderr).toMatch(/--seed 6 replaces .* with --seed 5\./);
  rmSync(join(course, seedFile));
  expect((await run(line)).stderr).toMatch(/is gone, so a new seed was drawn.* with --seed 6\./);
});

it("replay leaves a file of another kind, and calls a misshapen archive damaged", async () => {
  await run("tournament duel bidders --games 2 --out r");
  const path = "r/tournament-state/archive.json";
  const archive = JSON.parse(read(path));
  const [game] = archive.games;
  expect((await run(`replay ${game.seed} r --html Bear.ts`)).stderr).toContain("is not a page");
  for (const change of [
    { games: [null] },
    { games: [{ ...game, seats: [0, 9] }] },
    { entrants: archive.entrants.map((entrant) => ({ ...entrant, sources: {} })) },
  ]) {
    writeFiles(course, { [path]: JSON.stringify({ ...archive, ...change }) });
    expect(await run(`replay ${game.seed} r`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^gradebox: \S+archive\.json is damaged\.[^\n]*\n$/),
    });
  }
});

it("a tournament plays again each game whose stored outcome is misshapen", async () => {
  const line = "tournament duel bidders --games 4 --out j --json";
  const first = await run(line);
  const path = "j/tournament-state/games.jsonl";
  writeFiles(course, { [path]: `[null]${read(path).replaceAll(/"winner":\w+/g, '"winner":[7]')}` });
  expect(await run(line)).toMatchObject({ code: 0, stdout: first.stdout });
});

it.skipIf(isWindows)("grade finishes when its reader leaves early", () => {
  const files = [1, 2, 3, 4].map((n) => [`many/s${n}/sum.ts`, `${RIGHT}// ${n}`]);
  writeFiles(course, Object.fromEntries(files));
  const script = '"$@" grade sum many --out piped 2>&1 | head -1; exit "${PIPESTATUS[0]}"';
  const args = ["-c", script, "bash", process.execPath, cliPath];
  expect(spawnSync("bash", args, { cwd: course }).status).toBe(0);
  expect(read("piped/grades.csv")).toContain("s4");
});
