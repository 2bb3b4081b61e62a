import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { gradebox, gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { pageData, unpack } from "../../support/replays.js";

const SAMPLES = join(projectRoot, "submissions", "battleship");
const command = (...args) => ["simulate", "battleship", ...args, "--seed", "5"];

describe("simulate", () => {
  it("counts wins and shots, alike on any number of cores", async () => {
    const args = command(
      join(SAMPLES, "sample-04-hunt-and-target"),
      "--against",
      "lines",
      "--games",
      "250",
    );
    const result = await gradeboxJson([...args, "--jobs", "2"]);
    expect(await gradeboxJson([...args, "--jobs", "1"])).toEqual(result);
    const { players, games } = result;
    expect(games.map(({ first }) => first)).toEqual(
      Array.from({ length: 250 }, (_, game) => game % 2),
    );
    for (const { first, winner, shots } of games)
      expect(winner).toBe(shots[first] <= shots[1 - first] ? first : 1 - first);
    expect(players[0].wins).toBe(games.filter(({ winner }) => winner === 0).length);
    expect(players[1].losses).toBe(players[0].wins);
    expect(Object.values(players[0].histogram).reduce((sum, count) => sum + count)).toBe(250);
    expect(Math.abs(players[0].meanShots - 66.3)).toBeLessThan(4);
    expect(Math.abs(players[1].meanShots - 51.4)).toBeLessThan(3);
  });

  it("logs every shot, in text and in JSON", async () => {
    const args = command("--player", "hunt", "--against", "hunt", "--games", "2", "--log");
    const { games, scouting } = await gradeboxJson(args);
    const firstHit = (player, { log }) =>
      log.filter((shot) => shot.player === player).findIndex(({ outcome }) => outcome !== "miss");
    const [own, peers] = [0, 1].map(
      (player) => 1 + (firstHit(player, games[0]) + firstHit(player, games[1])) / 2,
    );
    expect(scouting.measures).toContainEqual({ label: "Shots to the first hit", own, peers });
    expect(scouting.maps[0].own.flat().reduce((sum, share) => sum + share)).toBe(17);
    for (const { first, winner, shots, log } of games) {
      const winning = log.filter(({ player }) => player === winner);
      expect(log[0].player).toBe(first);
      expect(winning).toHaveLength(shots[winner]);
      expect(winning.filter(({ outcome }) => outcome === "sunk")).toHaveLength(5);
    }
    const { stdout } = await gradebox(args);
    expect(stdout.match(/row \d, column \d {2}(miss|hit|sunk the)/g)).toHaveLength(
      games[0].log.length + games[1].log.length,
    );
    expect(stdout).toMatch(/Game 2\n +1 {2}hunt \(2\)[^]*Wins[^]*█/);
  });

  it.each([
    [
      [join(SAMPLES, "sample-06-past-the-edge")],
      /past-the-edge broke in game \d+[^]*off the board[^]*\[!\]/,
    ],
    [["--against", "densty"], /no folder densty.*random, hunt, parity, lines, density/],
    [[scratchFolder()], /has no Player\.ts/],
    [[".", "--player", "hunt"], /not both/],
  ])("explains %j", async (args, message) => {
    const { code, stderr } = await gradebox(command(...args));
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
  });

  it.skipIf(!chromiumPath)("writes a replay that draws the game to its end", async () => {
    const file = join(scratchFolder(), "game.html");
    const { games, players } = await gradeboxJson(command("--games", "1", "--html", file));
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file).href);
      const pictureAt = async (frame) => {
        await page.locator(".scrub").fill(frame);
        return page.locator("#player canvas").evaluate((canvas) => canvas.toDataURL());
      };
      const last = await page.locator(".scrub").getAttribute("max");
      expect(await pictureAt("0")).not.toBe(await pictureAt(last));
      const { winner, shots } = games[0];
      expect(await page.locator(".caption").textContent()).toMatch(
        new RegExp(`Shot ${shots[winner]}\\. ${players[winner].name} fires at .* and wins`),
      );
      expect(await page.textContent(".result")).toBe(
        `${players[winner].name} beat ${players[1 - winner].name}.`,
      );
    } finally {
      await browser.close();
    }
  });
});

it("holds a tournament, in which an illegal shot forfeits", async () => {
  const out = scratchFolder();
  const args = ["tournament", "battleship", SAMPLES, "--games", "24", "--seed", "1", "--out", out];
  const { standings } = await gradeboxJson(args);
  const entry = (id) => standings.find((each) => each.id === id);
  expect(entry("sample-01-density")).toMatchObject({ forfeits: 0, draws: 0 });
  expect(entry("sample-01-density").rank).toBeLessThan(entry("sample-04-hunt-and-target").rank);
  expect(entry("sample-06-past-the-edge").forfeits).toBeGreaterThan(0);
  const [packed] = Object.values(pageData(join(out, "tournament.html")).held);
  expect(unpack(packed).data.fleets[0][0].name).toBe("Aircraft Carrier");
});
