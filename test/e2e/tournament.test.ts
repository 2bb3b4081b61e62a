import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { tournament } from "../../src/cli/api.js";
import { gradebox, gradeboxJson, projectRoot, startGradebox } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { everythingIn, pageData, recordingOf, unpack } from "../support/replays.js";

const duel = join(projectRoot, "test/fixtures/duel");
const bidders = (bodies) =>
  Object.fromEntries(
    Object.entries(bodies).map(([id, body]) => [
      `${id}/Bidder.ts`,
      `export function bid(last) { ${body} }`,
    ]),
  );
const upTo = (most) => `return 1 + Math.floor(Math.random() * ${most});`;
const fair = bidders({ quimby: upTo(9), xerxes: upTo(6), yolanda: upTo(3) });
const read = (out, name) => readFileSync(join(out, name), "utf8");
const byId = ({ standings }) => Object.fromEntries(standings.map((each) => [each.id, each]));
const run = (source, out, ...flags) =>
  gradeboxJson(["tournament", duel, source, "--out", out, ...flags]);

describe("a tournament with broken entries", () => {
  const source = scratchFolder({
    ...fair,
    ...bidders({
      thrower: 'throw new Error("made by thrower " + bid);',
      cheater: "return 10;",
      sleeper: "while (true) {}",
      garbled: "return (;",
    }),
    "emptyhanded/notes.txt": "",
    "strayname.txt": "",
  });
  const out = scratchFolder();
  let result;
  beforeAll(async () => (result = await run(source, out, "--games", "20")));

  it("charges each forfeit to its author, with the reason", () => {
    const standings = byId(result);
    expect(result.standings.slice(0, 3).map(({ forfeits }) => forfeits)).toEqual([0, 0, 0]);
    expect(result.standings.map(({ wins, losses, draws }) => wins + losses + draws)).toEqual(
      Array(6).fill(20),
    );
    expect([standings.sleeper.withdrawn, standings.thrower.withdrawn]).toEqual([true, false]);
    const of = (id) => result.forfeits.filter((forfeit) => forfeit.id === id);
    expect(of("sleeper").length).toBeLessThanOrEqual(6);
    expect(of("cheater")[0].reason).toMatch(/other than 1 to 9/);
    expect(of("thrower")[0].reason).toMatch(/made by thrower/);
  });

  it("lists those that could not enter, with the cause", () => {
    expect(result.notEntered.map(({ id }) => id)).toEqual(["emptyhanded", "garbled"]);
    expect(result.notEntered[1].reason).toMatch(/Bidder\.ts/);
    const rows = parse(read(out, "standings.csv"), { bom: true, columns: true });
    expect(rows.map(({ id }) => id)).toEqual(
      [...result.standings, ...result.notEntered].map(({ id }) => id),
    );
    expect(Number(rows[0].rating)).toBe(result.standings[0].rating);
  });

  it("keeps code, thrown text and the secret seed out of the page", () => {
    const page = read(out, "tournament.html") + everythingIn(join(out, "public"));
    expect(result.seed).toBeGreaterThan(2 ** 32);
    expect(pageData(join(out, "public/index.html")).reasons).toEqual(
      expect.arrayContaining([
        "Threw an error in bid.",
        "Broke a rule of the game.",
        "Overran its time or memory in bid.",
      ]),
    );
    for (const secret of [String(result.seed), "made by thrower", "Bidder.ts", "Math.random"])
      expect(page).not.toContain(secret);
    expect(JSON.parse(read(out, "standings.json"))).toEqual(result);
  });

  it("gives a forfeit an ending, in a game that records only whole games", () => {
    const { rows, highlights } = pageData(join(out, "public/index.html"));
    for (const name of ["sleeper", "thrower"]) {
      const [[game, billing]] = highlights[rows.findIndex((row) => row.name === name)];
      expect([billing, recordingOf(join(out, "public"), game).frames]).toEqual([
        "First forfeit",
        0,
      ]);
    }
  });

  it("replays a game from its number or seed, from the folder alone", async () => {
    const [[game, packed]] = Object.entries(pageData(join(out, "tournament.html")).held);
    const { stdout, stderr } = await gradebox(["replay", game], { cwd: out });
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/ (beat|drew with) .*, \d+–\d+\./),
      "",
    ]);
    expect(pageData(join(out, `replay-${game}.html`)).replay).toEqual(unpack(packed));

    const forfeit = result.forfeits.find(({ id }) => id === "cheater");
    expect((await gradebox(["replay", String(forfeit.seed), out])).stdout).toMatch(
      /^cheater forfeited.*Broke a rule of the game/,
    );
    expect(await gradebox(["replay", "500", out])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/No game/),
    });
  });

  it("names nobody when anonymous, and ranks them the same", async () => {
    const flags = ["--games", "20", "--anonymous"];
    const own = { "replay-1.html": "mine", "public/replays/0123456789abcdef.js": "mine" };
    writeFiles(out, own);
    const { stdout, stderr } = await gradebox(["tournament", duel, source, "--out", out, ...flags]);
    const anonymous = JSON.parse(read(out, "standings.json"));
    expect(anonymous.standings).toMatchObject(result.standings);
    expect(readdirSync(out).filter((name) => name.startsWith("replay-"))).toEqual([
      "replay-1.html",
    ]);
    for (const name of Object.keys(own)) expect(read(out, name)).toBe("mine");
    expect(stderr).not.toMatch(/strayname|Replay \d/);
    expect(anonymous.notes).toEqual(["strayname.txt belongs to no entrant."]);

    const [[game]] = pageData(join(out, "tournament.html")).featured;
    await gradebox(["replay", String(game), out, "--html", join(out, "game.html")]);
    const pages = read(out, "tournament.html") + read(out, "game.html");
    const shown = stdout + stderr + pages + everythingIn(join(out, "public"));
    for (const { id, alias } of [...anonymous.standings, ...anonymous.notEntered]) {
      expect(shown).not.toContain(id);
      expect(shown).toContain(alias);
    }
  });
});

it("writes the same bytes for any --jobs, and after being killed", async () => {
  const ids = Array.from({ length: 21 }, (_, n) => [`s${n}`, upTo(1 + (n % 9))]);
  const source = scratchFolder(bidders(Object.fromEntries(ids)));
  const [whole, resumed] = [scratchFolder(), scratchFolder()];
  const flags = ["--games", "10", "--seed", "7"];
  expect(await run(source, whole, ...flags, "--jobs", "1")).toMatchObject({
    schedule: "adaptive",
    games: 105,
  });

  const journal = join(resumed, "tournament-state/games.jsonl");
  const stored = () =>
    existsSync(journal) ? readFileSync(journal, "utf8").split("\n").length - 1 : 0;
  const { child, finished } = startGradebox([
    "tournament",
    duel,
    source,
    "--out",
    resumed,
    ...flags,
  ]);
  while (stored() < 15 && child.exitCode === null) await sleep(5);
  child.kill("SIGKILL");
  await finished;
  expect(stored()).toBeLessThan(105);

  await run(source, resumed, "--games", "10", "--jobs", "3");
  expect(stored()).toBeOneOf([105, 106]);
  for (const name of ["standings.json", "standings.csv", "tournament.html", "public/index.html"]) {
    expect(read(resumed, name)).toBe(read(whole, name));
  }
});

it("ranks a single try among the landmarks, in the default folder", async () => {
  const cwd = scratchFolder({ "Bidder.ts": "export const bid = () => 1;" });
  const alone = await gradebox(["tournament", duel, "."], { cwd });
  expect(alone).toMatchObject({ code: 2, stderr: expect.stringMatching(/found 1.*--landmarks/) });

  const { standings, seed } = await gradeboxJson(
    ["tournament", duel, ".", "--landmarks", "--games", "4"],
    { cwd },
  );
  expect(standings.filter(({ landmark }) => landmark).map(({ rank }) => rank)).toEqual([
    null,
    null,
  ]);
  expect(standings.find(({ landmark }) => !landmark).rank).toBe(1);
  const page = read(cwd, "gradebox-out/duel-tournament/tournament.html");
  expect(page).not.toContain(String(seed));
  await gradebox(["replay", "1", "--html", "game.html"], { cwd });
  expect(pageData(join(cwd, "game.html")).replay.frames).toBe(16);
});

describe("the library function", () => {
  it("enters a group once", async () => {
    const person = (name, sid) => `  - :name: ${name}\n    :sid: "${sid}"\n`;
    const source = scratchFolder({
      ...bidders({ submission_1: upTo(9), submission_2: upTo(5) }),
      "submission_metadata.yml": `submission_1:\n  :submitters:\n${person("Jo", 1)}${person("Sam", 2)}submission_2:\n  :submitters:\n${person("Al", 3)}`,
    });
    const result = await tournament({
      assignment: duel,
      source,
      out: scratchFolder(),
      games: 2,
      jobs: 1,
    });
    expect(result.standings).toHaveLength(2);
    expect(byId(result)[1]).toMatchObject({ name: "Jo & Sam", members: ["1", "2"] });
  });

  it("leaves the files of a graded folder alone", async () => {
    const out = writeFiles(scratchFolder(), { "seed.json": '{"formatVersion":1,"seed":5}' });
    await tournament({
      assignment: duel,
      source: scratchFolder(fair),
      out,
      games: 2,
      seed: 6,
      jobs: 1,
    });
    expect(JSON.parse(read(out, "seed.json")).seed).toBe(5);
    expect(readdirSync(out).sort()).toEqual([
      "public",
      "seed.json",
      "standings.csv",
      "standings.json",
      "tournament-state",
      "tournament.html",
    ]);
  });

  it("records only what is missing or damaged, and removes what is stale", async () => {
    const [source, out] = [scratchFolder(fair), scratchFolder()];
    const replays = join(out, "public/replays");
    const hold = async (options) => {
      let recorded = 0;
      const onRecording = () => recorded++;
      await tournament({
        assignment: duel,
        source,
        out,
        games: 8,
        seed: 1,
        jobs: 1,
        onRecording,
        ...options,
      });
      return recorded;
    };
    expect(await hold({ allReplays: true })).toBe(12);
    const [damaged, whole] = readdirSync(replays);
    const written = statSync(join(replays, whole)).mtimeMs;
    writeFiles(replays, { [damaged]: read(replays, damaged).slice(0, 30) });
    expect(await hold({ allReplays: true })).toBe(1);
    expect(statSync(join(replays, whole)).mtimeMs).toBe(written);
    const index = "tournament-state/replays.txt";
    writeFiles(out, { [index]: read(out, index).replace("formatVersion 1", "formatVersion 2") });
    expect(await hold({ allReplays: true })).toBe(12);

    await hold({ seed: 2 });
    const { files } = pageData(join(out, "public/index.html"));
    expect(readdirSync(replays)).toEqual(
      Object.values(files)
        .map((name) => `${name}.js`)
        .sort(),
    );
    expect(await hold({ seed: 2, replays: false })).toBe(0);
    expect(existsSync(join(out, "public"))).toBe(false);
    expect(pageData(join(out, "tournament.html")).featured).not.toEqual([]);
  });

  it("refuses what it cannot do", async () => {
    const source = scratchFolder(fair);
    const attempt = (options) =>
      tournament({ assignment: duel, source, out: scratchFolder(), ...options });
    await expect(attempt({ replays: false, allReplays: true })).rejects.toThrow(/not both/);
    const site = scratchFolder({ "public/index.html": "mine" });
    await expect(attempt({ out: site })).rejects.toThrow(/index.html was not written by/);
    await expect(attempt({ games: 0.5 })).rejects.toThrow(/games is 0.5/);
    await expect(attempt({ out: join(source, "results") })).rejects.toThrow(/is inside/);
  });
});
