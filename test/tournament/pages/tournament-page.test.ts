import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { packReplay } from "../../../src/checks/games/packed-replay.js";
import { seededRandom } from "../../../src/sandbox/values/random.js";
import { publicNames } from "../../../src/tournament/pages/namesakes.js";
import { publicView } from "../../../src/tournament/pages/public-view.js";
import { standingsText } from "../../../src/tournament/pages/standings-text.js";
import { renderTournamentPage } from "../../../src/tournament/pages/tournament-page.js";
import { chooseSchedule } from "../../../src/tournament/schedule/choose.js";
import { standingsOf } from "../../../src/tournament/standings.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { scratchFolder } from "../../support/folders.js";
import { playOut, trueRatings } from "../simulation.js";

const [ARABIC, HEBREW] = ["ليلى حسن", "עומר לוי"];
const replayScript = `var gradeboxReplay = { default: (replay, names) => ({
  aspect: 1, framesPerSecond: 0.01, maxZoom: 4, draw() {}, caption: () => names.join(" 1–2 "),
}) };`;

/** With `watchable`, every game has a replay. */
function pageFrom(entrants, games, { absentees = [], watchable = false } = {}) {
  const standings = standingsOf(entrants, { games, withdrawn: new Set() });
  const packed = packReplay({ frames: 9, data: null, chart: { title: "None", series: [] } });
  const data = {
    title: "Cup",
    ...publicView(entrants, games, standings, absentees),
    featured: watchable ? [[1, "First"]] : [],
    highlights: standings.map(() => []),
    scouting: [],
    files: {},
    held: watchable ? Object.fromEntries(games.map((_, index) => [index + 1, packed])) : {},
  };
  return renderTournamentPage(data, replayScript);
}

function pageOf(size, options) {
  const random = seededRandom(1);
  const entrants = Array.from({ length: size }, (_, n) => ({
    id: `s${n}`,
    name: n ? `Sample ${n}` : "Zoë",
  }));
  const played = playOut(chooseSchedule(size, 20, 1), trueRatings(size, 200, random), random);
  const games = played.map((game, seed) => ({ ...game, seed }));
  Object.assign(games[0], { winner: 1, forfeit: { seat: 0 } });
  return pageFrom(entrants, games, options);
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

describe.skipIf(!chromiumPath)("in a browser", () => {
  let browser, page;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());
  async function open(html, width = 1280, height = 720) {
    await page?.close();
    page = await browser.newPage({ offline: true, viewport: { width, height } });
    await page.goto(pathToFileURL(join(scratchFolder({ "a.html": html }), "a.html")).href);
  }
  const scrolled = () => page.evaluate(() => scrollY);
  const isOnScreen = (locator) =>
    locator.evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight + 1;
    });
  const visit = (hash) => page.evaluate((hash) => (location.hash = hash), hash);

  it("finds a name and its games, in a game that has no replays", async () => {
    await open(pageOf(60), 800, 400);
    await page.getByLabel("Find a name").fill("ZOE");
    await page.locator("#standings tbody tr:visible").click();
    expect(await page.textContent("#record h2")).toBe("Zoë");
    expect(await page.locator("#record li").count()).toBe(20);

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
  });

  it("finds a student who was not entered, and only by the alias that hides the name", async () => {
    const absentees = [
      { id: "ann", name: "Ann Day" },
      { id: "quimby", name: "Quimby", alias: "Bold Acorn" },
    ];
    await open(pageOf(3, { absentees }));
    const found = async (query) => {
      await page.getByLabel("Find a name").fill(query);
      return page.locator("#not-entered dt, #standings > p:not(.muted)").allTextContents();
    };
    expect(await found("day ann")).toEqual(["Ann Day"]);
    expect(await found("acorn")).toEqual(["Bold Acorn"]);
    expect(await found("quimby")).toEqual(["No entrant has that name."]);
    await visit("entrant=Ann Day");
    expect(await page.textContent("p.notice")).toMatch(/^Ann Day was not entered\./);
    expect(pageOf(3, { absentees })).not.toMatch(/quimby/i);
  });

  /** Whether the digits of an element's text stand on the screen in the order of the text. */
  const keepsDigitsInOrder = (locator) =>
    locator.evaluate((element) => {
      const lefts = [...element.textContent.matchAll(/\d/g)].map(({ index }) => {
        const range = new Range();
        range.setStart(element.firstChild, index);
        range.setEnd(element.firstChild, index + 1);
        return range.getBoundingClientRect().left;
      });
      return lefts.length > 1 && lefts.slice(1).every((left, index) => left > lefts[index]);
    });

  it("lets no right-to-left name reverse the figures beside it", async () => {
    const entrants = [ARABIC, HEBREW].map((name, n) => ({ id: `s${n}`, name }));
    const games = [{ seats: [0, 1], winner: 0, scores: [5, 0] }];
    await open(pageFrom(entrants, games, { watchable: true }));
    await page.getByLabel("Position").fill("8");
    for (const part of [".result", ".caption"])
      expect(await keepsDigitsInOrder(page.locator(part)), part).toBe(true);

    // A tooltip and a terminal lay their text out by the same rules.
    const standings = standingsOf(entrants, { games, withdrawn: new Set() });
    const table = standingsText({ standings, forfeits: [], notEntered: [], games: 1 });
    for (const line of [await page.getAttribute("td.ahead", "title"), table.split("\n")[1]]) {
      await page.$eval("footer", (footer, line) => (footer.textContent = line), line);
      expect(await keepsDigitsInOrder(page.locator("footer")), line).toBe(true);
    }
  });

  it("says that a level score was won on the tie-break", async () => {
    const entrants = ["Ann", "Bob"].map((name) => ({ id: name, name }));
    const games = [1, null].map((winner) => ({ seats: [0, 1], winner, scores: [0, 0] }));
    await open(pageFrom(entrants, games, { watchable: true }));
    await page.getByLabel("Position").fill("8");
    expect(await page.textContent(".result")).toBe("Bob beat Ann, 0–0 on the tie-break.");
    await visit("entrant=Ann");
    await page.locator("#record").waitFor();
    expect(await page.locator(".how").allTextContents()).toEqual(["0–0 on the tie-break", "0–0"]);
  });

  it("keeps Play on the screen under notices", async () => {
    await open(pageOf(3, { watchable: true }));
    await visit("entrant=nobody&game=999");
    await page.getByText("No game has that number.").waitFor();
    expect(await isOnScreen(page.getByLabel("Play", { exact: true }))).toBe(true);
  });

  it.each([1280, 390])("returns to the entrant's row of the standings, %i wide", async (width) => {
    await open(pageOf(60, { watchable: true }), width, 500);
    const row = page.locator("#standings tbody tr").nth(40);
    await row.click();
    await page.getByText("← Standings").click();
    await page.locator(".screen canvas").waitFor();
    await expect.poll(() => isOnScreen(row)).toBe(true);
    expect(await row.getAttribute("aria-current")).toBe("true");
  });

  it.each(["button", "search box"])("plays on Space after the %s was used", async (control) => {
    await open(pageOf(60, { watchable: true }));
    await page.getByText("Find your games").click();
    expect(await isOnScreen(page.getByLabel("Find a name"))).toBe(true);
    if (control === "search box") await page.getByLabel("Find a name").click();
    await page.evaluate(() => scrollTo(0, 0));
    await page.getByLabel("Play", { exact: true }).waitFor();
    await page.keyboard.press("Space");
    await page.getByLabel("Pause").waitFor();
    expect(await scrolled()).toBe(0);
  });

  it("takes a name after Find your games, and plays on a Space that comes first", async () => {
    await open(pageOf(60, { watchable: true }));
    await page.getByLabel("Play", { exact: true }).waitFor();
    await page.getByText("Find your games").click();
    await page.keyboard.press("Space");
    await page.getByLabel("Pause").waitFor();
    expect(await isOnScreen(page.locator(".screen canvas"))).toBe(true);

    const name = await page.locator("#standings tbody .name a").nth(40).innerText();
    await page.getByText("Find your games").click();
    await page.keyboard.type(`${name} `);
    expect(await page.getByLabel("Find a name").inputValue()).toBe(`${name} `);
    await page.keyboard.press("Enter");
    await page.getByText("← Standings").waitFor();
    expect(await page.title()).toContain(name);
  });

  it("scrolls past the picture with the wheel, in both directions", async () => {
    await open(pageOf(60, { watchable: true }));
    await page.hover(".screen canvas");
    for (const [turn, position] of [
      [100, 100],
      [-100, 0],
    ]) {
      await page.mouse.wheel(0, turn);
      await expect.poll(scrolled).toBe(position);
    }
    expect(await page.getAttribute(".screen canvas", "data-zoom")).toBe("1.00");
  });

  it("shows the game from its start at every tap on Watch", async () => {
    await open(pageOf(30, { watchable: true }), 390);
    for (let tap = 0; tap < 2; tap++) {
      await page.locator("#forfeits .watch").click();
      await page.getByLabel("Pause").waitFor();
      expect(await page.inputValue(".scrub")).toBe("0");
      await expect.poll(() => isOnScreen(page.locator(".screen canvas"))).toBe(true);
      await page.getByLabel("Position").fill("8");
    }
  });
});
