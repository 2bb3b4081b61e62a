import { expect, it } from "vitest";
import { publicView } from "../../../src/report/tournament/public-view.js";
import { renderTournamentPage } from "../../../src/report/tournament/tournament-page.js";
import { chooseSchedule } from "../../../src/tournament/schedule/choose.js";
import { standingsOf } from "../../../src/tournament/standings.js";
import { seededRandom } from "../../../src/values/random.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { playOut, trueRatings } from "../../tournament/simulation.js";

function pageOf(size) {
  const random = seededRandom(1);
  const entrants = Array.from({ length: size }, (_, n) => ({
    id: `s${n}`,
    name: n ? `Sample ${n}` : "Zoë",
  }));
  const played = playOut(chooseSchedule(size, 6, 1), trueRatings(size, 200, random), random);
  const games = played.map((game, seed) => ({ ...game, seed }));
  const standings = standingsOf(entrants, { games, withdrawn: new Set() });
  return renderTournamentPage({
    title: "Cup",
    view: publicView(entrants, games, standings, []),
    featured: [],
  });
}

it("grows no faster than the class", () => {
  expect(pageOf(400).length).toBeLessThan(4 * pageOf(100).length);
});

it.each([
  ['Expected ";" but found "{" (A.ts:3)', 'Expected ";" but found "{" (A.ts:3)'],
  ["It returned { row: 11 }.", "It returned { row: 11 }."],
  ["Error: move(info) { return plan; }", "Error: move(info…"],
  ["Error: class A { plan = 1 }", "Error:…"],
  ["Error: (x) => plan(x)", "Error: (x)…"],
  ["a".repeat(300), `${"a".repeat(200)}…`],
])("quotes a reason only up to where code begins (%#)", (reason, shown) => {
  expect(publicView([], [], [], [{ id: "a", name: "a", reason }]).absentees[0].reason).toBe(shown);
});

it.skipIf(!chromiumPath)("finds a name and its games, in a game that has no replays", async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ offline: true });
    await page.setContent(pageOf(60));
    await page.getByLabel("Find a name").fill("ZOE");
    await page.locator("#standings tbody tr:visible").click();
    expect(await page.textContent("#record h2")).toBe("Zoë");
    expect(await page.locator("#record li code").count()).toBe(6);
  } finally {
    await browser.close();
  }
});
