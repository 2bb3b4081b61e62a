import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { seededRandom } from "../../../src/sandbox/values/random.js";
import { publicNames } from "../../../src/tournament/pages/namesakes.js";
import { publicView } from "../../../src/tournament/pages/public-view.js";
import { renderTournamentPage } from "../../../src/tournament/pages/tournament-page.js";
import { chooseSchedule } from "../../../src/tournament/schedule/choose.js";
import { standingsOf } from "../../../src/tournament/standings.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { scratchFolder } from "../../support/folders.js";
import { playOut, trueRatings } from "../simulation.js";

function pageOf(size) {
  const random = seededRandom(1);
  const entrants = Array.from({ length: size }, (_, n) => ({
    id: `s${n}`,
    name: n ? `Sample ${n}` : "Zoë",
  }));
  const played = playOut(chooseSchedule(size, 20, 1), trueRatings(size, 200, random), random);
  const games = played.map((game, seed) => ({ ...game, seed }));
  const standings = standingsOf(entrants, { games, withdrawn: new Set() });
  return renderTournamentPage({
    title: "Cup",
    ...publicView(entrants, games, standings, []),
    featured: [],
    highlights: standings.map(() => []),
    scouting: [],
    files: {},
    held: {},
  });
}

it("grows no faster than the class", () => {
  expect(pageOf(400).length).toBeLessThan(4 * pageOf(100).length);
});

it("quotes no reason that an earlier release stored", () => {
  const entrants = ["a", "b"].map((id) => ({ id, name: id }));
  const games = [false, true].map((overran) => ({
    seats: [0, 1],
    winner: 1,
    forfeit: { seat: 0, reason: "Your code threw Error: my plan", overran },
  }));
  expect(publicView(entrants, games, entrants, []).reasons).toEqual([
    "Threw an error or broke a rule.",
    "Overran its time or memory.",
  ]);
});

it("tells namesakes apart, and shows no more of a student number than that takes", () => {
  const everyone = [
    { id: "slee", name: "Sam Lee" },
    { id: "slee2", name: "sam  lee" },
    { id: "20261234", name: "Jo Wu" },
    { id: "20265234", name: "Jo Wu" },
    { id: "alpha", name: "alpha" },
    { id: "landmark/alpha", name: "alpha", landmark: true },
    { id: "20269999", name: "Al" },
  ];
  expect([...publicNames(everyone).values()]).toEqual([
    "Sam Lee (slee)",
    "sam  lee (slee2)",
    "Jo Wu (…1234)",
    "Jo Wu (…5234)",
    "alpha",
    "alpha (landmark)",
    "Al",
  ]);
});

it.skipIf(!chromiumPath)("finds a name and its games, in a game that has no replays", async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 800, height: 400 } });
    await page.goto(pathToFileURL(join(scratchFolder({ "a.html": pageOf(60) }), "a.html")).href);
    await page.getByLabel("Find a name").fill("ZOE");
    await page.locator("#standings tbody tr:visible").click();
    expect(await page.textContent("#record h2")).toBe("Zoë");
    expect(await page.locator("#record li").count()).toBe(20);

    const scrolled = () => page.evaluate(() => scrollY);
    const opponent = page.locator(".meetings a").last();
    const name = await opponent.textContent();
    await opponent.scrollIntoViewIfNeeded();
    const position = await scrolled();
    expect(position).toBeGreaterThan(200);
    await opponent.click();
    await page.locator("#record h2", { hasText: name }).waitFor();
    expect(await scrolled()).toBe(0);
    await page.reload();
    expect(await page.textContent("#record h2")).toBe(name);
    await page.goBack();
    await expect.poll(scrolled).toBe(position);
    await page.goBack();
    expect(await page.getByLabel("Find a name").inputValue()).toBe("ZOE");
  } finally {
    await browser.close();
  }
});
