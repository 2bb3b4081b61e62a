import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { game as connectFourGame } from "../../docs/examples/connect-four/game.js";
import drawing from "../../graders/critters/replay.js";
import { deriveSeed } from "../../src/base/seeds.js";
import { replay } from "../../src/cli/commands/replay.js";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { createPool } from "../../src/grading/workers/pool.js";
import { seededRandom } from "../../src/sandbox/values/random.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradeboxJson, projectRoot } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { everythingIn, pageData, recordingOf } from "../support/replays.js";

const connectFour = join(projectRoot, "docs/examples/connect-four");
const wolf = (more) => `
import { Color, NORTH, EAST, ROCK, PAPER } from "./critter";
export class Wolf {
  secretPlan = 0;
  fight() { console.log("printed aside"); return Math.random() < 0.5 ? ROCK : PAPER; }
  getColor() { return Color.RED; }
  getMove() { this.step?.(); return Math.random() < 0.5 ? NORTH : EAST; }
  toString() { return "w"; }
  ${more}
}`;
const captain = (cell, more = "") => `
import { FLEET } from "./battleship";
export class Player {
  secretPlan = 0;
  placeShips() { return FLEET.map(({ name }, row) => ({ ship: name, start: { row, column: 0 }, orientation: "horizontal" })); }
  nextShot() { console.log("printed aside"); const n = this.secretPlan++; return { row: Math.floor(${cell} / 10), column: ${cell} % 10 }; }
  onResult() {}
  ${more}
}`;
const dropper = (choice) => `
let secretPlan = 0;
export function chooseColumn(board) {
  console.log("printed aside");
  const open = [...board.keys()].filter((column) => board[column].length < 6);
  return ${choice};
}`;
const STILLBORN = 'constructor() { throw new Error("no start"); }';

// Each class has two that play, one that breaks during a game, and one that breaks before it.
const CLASSES = {
  critters: {
    "ann/Wolf.ts": wolf(""),
    "bob/Wolf.ts": wolf("// another"),
    "midway/Wolf.ts": wolf('step() { if (++this.secretPlan === 8) throw new Error("tired"); }'),
    "early/Wolf.ts": wolf(STILLBORN),
  },
  battleship: {
    "ann/Player.ts": captain("n"),
    "bob/Player.ts": captain("(99 - n)"),
    "midway/Player.ts": captain("(n % 4)"),
    "early/Player.ts": captain("n", STILLBORN),
  },
  [connectFour]: {
    "ann/player.ts": dropper("open[0]"),
    "bob/player.ts": dropper("open.at(-1)"),
    "midway/player.ts": dropper("++secretPlan > 1 ? 9 : 3"),
    "early/player.ts": dropper("board.no.start"),
  },
};
const GAMES = [
  // The frames of a game that `midway` forfeits to `ann`, from either seat.
  ["critters", [8]],
  ["battleship", [9, 10]],
  [connectFour, [5, 6]],
];

const held = {};
beforeAll(async () => {
  for (const [assignment, files] of Object.entries(CLASSES)) {
    const [out, folder] = [scratchFolder(), scratchFolder()];
    const flags = ["--out", out, "--games", "3", "--jobs", "1", "--all-replays"];
    if (assignment !== "battleship") flags.pop();
    const result = await gradeboxJson(["tournament", assignment, scratchFolder(files), ...flags]);
    cpSync(join(out, "public"), folder, { recursive: true });
    held[assignment] = { out, folder, result, data: pageData(join(folder, "index.html")) };
  }
}, 240_000);

describe.each(GAMES)("the published folder of %s", (assignment, framesToFault) => {
  it("holds no code, output or seed", () => {
    const { out, folder, result } = held[assignment];
    const { games } = JSON.parse(readFileSync(join(out, "tournament-state/archive.json"), "utf8"));
    const seeds = [result.seed, ...games.map(({ seed }) => seed)].map(String);
    const everything = everythingIn(folder);
    for (const secret of ["secretPlan", "printed aside", "gradebox replay", ...seeds])
      expect(everything).not.toContain(secret);
  });

  it("has a forfeit up to the fault", () => {
    const { folder, data } = held[assignment];
    const framesOf = (name) => {
      const highlights = data.highlights[data.rows.findIndex((row) => row.name === name)];
      const [game] = highlights.find(([, billing]) => billing === "First forfeit");
      return recordingOf(folder, game).frames;
    };
    expect(framesOf("midway")).toBeOneOf(framesToFault);
    expect(framesOf("early")).toBeOneOf(assignment === connectFour ? [3, 4] : [1]);
  });
});

it.each([
  // The columns of a game that the first seat wins, the two opening discs included.
  ["One threat left open", [3, 0, 3, 0, 3, 1, 3]],
  ["Two or more threats at once", [2, 2, 3, 3, 4, 5, 1]],
  ["A second threat above the one it blocked", [1, 4, 4, 2, 1, 4, 2, 1, 4, 1, 3, 3, 3]],
  ["Its own disc opened the cell above", [1, 2, 1, 4, 4, 0, 2, 3, 3]],
])("blames a loss at Connect Four on: %s", (cause, columns) => {
  const opening = (seed) => {
    const random = seededRandom(deriveSeed(seed, "opening"));
    return [random(), random()].map((lot) => Math.floor(lot * 7)).join();
  };
  const seed = [...Array(1000).keys()].find((each) => opening(each) === columns.slice(0, 2).join());
  const chosen = columns.slice(2);
  const seat = { open: () => ({ subject: () => chosen.shift(), close() {} }) };
  const { winner, facts } = connectFourGame.play([seat, seat], { seed });
  expect([winner, chosen]).toEqual([0, []]);
  expect(facts).toEqual([
    { measures: { "Discs played to win": (columns.length - 1) / 2 } },
    { counts: { "Games lost to": { [cause]: 1 } } },
  ]);
});

it("records every game when asked", () => {
  expect(Object.keys(held.battleship.data.files)).toEqual(["1", "2", "3", "4", "5", "6"]);
});

it("records a game up to the call that ended its worker", async () => {
  const pack = await loadAssignment(connectFour);
  const { sources } = pack.players[0];
  const [path] = Object.values(sources.entries);
  const hog = dropper("++secretPlan > 1 ? Number(7n ** 10n ** 9n / 3n) : 3");
  const seats = [{ ...sources, files: { [path]: hog } }, sources];
  const pool = createPool(pack, { jobs: 1 });
  const outcome = await pool
    .run({ kind: "match", seats, seed: 1, record: true })
    .finally(pool.close);
  expect(outcome).toMatchObject({ forfeit: { seat: 0, overran: true }, replay: { frames: 5 } });
});

describe.skipIf(!chromiumPath)("in a browser", () => {
  let browser, page, requests, errors;
  beforeAll(async () => {
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => request.isNavigationRequest() || requests.push(request.url()));
  });
  afterAll(() => browser.close());
  const visit = (address) => {
    [requests, errors] = [[], []];
    return page.goto(address);
  };
  const open = (assignment, hash = "") =>
    visit(pathToFileURL(join(held[assignment].folder, "index.html")).href + hash);
  const link = (name) => page.locator("#standings").getByRole("link", { name, exact: true });
  const ending = () => page.locator(".result:not(:empty)").textContent();

  it.each(GAMES)("everyone who lost a game of %s watches a loss to its end", async (assignment) => {
    await open(assignment);
    const losers = held[assignment].result.standings.filter(({ losses }) => losses > 0);
    expect(losers.map(({ id }) => id)).toEqual(expect.arrayContaining(["midway", "early"]));
    await page.locator(".screen canvas").waitFor();
    expect(requests).toEqual([]);
    for (const { name } of losers) {
      await link(name).click();
      await page.locator(".highlights").waitFor();
      expect(await page.locator(".scouting").count()).toBe(["ann", "bob"].includes(name) ? 1 : 0);
      await page.locator(".highlights a", { hasText: "Lost" }).first().click();
      const hasPicture = name !== "early" || assignment === connectFour;
      if (hasPicture) await page.getByLabel("Speed").selectOption("8");
      expect(await ending()).toMatch(
        new RegExp(`^\\w+ beat ${name}\\b|^${name} forfeited to \\w+: .`),
      );
      if (hasPicture) {
        expect(await page.inputValue(".scrub")).toBe(await page.getAttribute(".scrub", "max"));
        expect(await page.locator(".side i").count()).toBe(2);
      } else expect(await page.locator("#player canvas").count()).toBe(0);
      await page.goBack();
      expect(await page.textContent("#record h2")).toBe(name);
      await page.goBack();
    }
    expect(requests.length).toBeLessThanOrEqual(losers.length);
    expect(errors).toEqual([]);
  });

  const decided = (assignment) =>
    held[assignment].data.games.findIndex(([, , detail]) => typeof detail !== "number") + 1;

  it("opens a game's address on a static host, and marks Connect Four's line", async () => {
    const server = createServer(({ url }, response) => {
      if (!/^\/cup\/(replays\/\w+\.js)?$/.test(url)) return response.writeHead(404).end();
      response.end(readFileSync(join(held[connectFour].folder, url.slice(5) || "index.html")));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    try {
      const { files, held: inside } = held[connectFour].data;
      const loaded = Object.keys(files).find((game) => !(game in inside));
      await visit(`http://127.0.0.1:${server.address().port}/cup/#game=${loaded}`);
      await page.reload();
      await page.locator(".screen canvas").waitFor();
      await page.evaluate((game) => (location.hash = `game=${game}`), decided(connectFour));
      await page.waitForFunction(() => Number(document.querySelector(".scrub")?.max) > 6);
      const hasWhite = async (frame) => {
        await page.fill(".scrub", String(frame));
        return page.$eval(".screen canvas", (canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return new Uint32Array(data.buffer).includes(0xffffffff);
        });
      };
      const last = Number(await page.getAttribute(".scrub", "max"));
      expect([await hasWhite(last - 1), await hasWhite(last)]).toEqual([false, true]);
      const captions = [];
      for (const frame of ["1", "2", "3"]) {
        await page.fill(".scrub", frame);
        captions.push((await page.textContent(".caption")).replace(/\d|ann|bob/g, "_"));
      }
      expect(captions).toEqual([
        "A red disc falls in column _ by lot",
        "A yellow disc falls in column _ by lot",
        "_ plays column _",
      ]);
      expect(await page.locator(".side small").allTextContents()).toEqual(["red", "yellow"]);
    } finally {
      server.closeAllConnections();
      server.close();
    }
  });

  it("plays tournament.html alone, and says where the other games are", async () => {
    const alone = join(scratchFolder(), "tournament.html");
    cpSync(join(held.battleship.out, "tournament.html"), alone);
    await visit(pathToFileURL(alone).href);
    await page.locator(".featured a").first().click();
    await page.getByLabel("Pause").waitFor();
    const { files, held: inside } = pageData(alone);
    const other = Object.keys(files).find((game) => !(game in inside));
    await page.evaluate((game) => (location.hash = `game=${game}`), other);
    await page.getByText("holds only the featured games").waitFor();
    expect(await ending()).toMatch(/forfeited/);
    expect(await page.locator("#forfeits .watch").count()).toBe(0);
  });

  it("zooms into Critters, follows one, and jumps between fights", async () => {
    await open("critters", `#game=${decided("critters")}`);
    await page.fill(".scrub", "0");
    const zoom = async () => Number(await page.getAttribute(".screen canvas", "data-zoom"));
    const { fights, species } = recordingOf(held.critters.folder, decided("critters")).data;
    const [round] = fights.find(
      ([, , won, lost]) => "seat" in species[won] || "seat" in species[lost],
    );
    await page.getByLabel("Next fight").click();
    expect(await page.textContent(".caption")).toMatch(
      new RegExp(`^Round ${round} of 1,000 · .* beat .*: .*(rock|paper|scissors)`),
    );
    const view = drawing(recordingOf(held.critters.folder, decided("critters")), ["A", "B"]);
    const rounds = view.moments.list().map(({ frame }) => frame);
    const lull = rounds.find((frame) => !rounds.includes(frame + 1));
    expect(view.caption(lull + 1)).toContain(` in round ${lull}: `);
    await page.hover(".screen canvas");
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -300);
    await page.keyboard.up("Control");
    await expect.poll(zoom).toBe(2);
    await page.keyboard.press("z");
    expect(await zoom()).toBe(3);
    await page.keyboard.press("0");

    const { x, y } = await page.locator(".screen canvas").boundingBox();
    const touch = await page.context().newCDPSession(page);
    for (const [type, gap] of [
      ["touchStart", 40],
      ["touchMove", 60],
      ["touchMove", 100],
      ["touchEnd"],
    ]) {
      const touchPoints = gap ? [-gap, gap].map((dx) => ({ x: x + 200 + dx, y: y + 200 })) : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect.poll(zoom).toBeCloseTo(2.5, 1);

    await page.fill(".scrub", "0");
    await page.keyboard.press("c");
    expect(await page.textContent(".caption")).toMatch(/Wolf at \(\d+, \d+\)$/);
    expect(errors).toEqual([]);
  });

  it("shows the whole world again soon after a followed critter dies", async () => {
    await open("critters", `#game=${decided("critters")}`);
    await page.reload();
    const { fights, tracks, species } = recordingOf(held.critters.folder, decided("critters")).data;
    const wolves = [...tracks.keys()].filter((each) => species[tracks[each][0]].seat === 0);
    const [round, , , , , fallen] = fights.find((fight) => wolves.includes(fight[5]));
    await page.fill(".scrub", "0");
    for (let press = 0; press <= wolves.indexOf(fallen); press++) await page.keyboard.press("c");
    const zoom = () => page.getAttribute(".screen canvas", "data-zoom");
    await page.fill(".scrub", String(round + 20));
    expect(await page.textContent(".caption")).toContain(` in round ${round}: `);
    expect(await zoom()).toBe("3.00");
    await page.fill(".scrub", String(round + 30));
    expect(await zoom()).toBe("1.00");
    expect(await page.getByText("Follow one critter").count()).toBe(1);
  });

  it("shows no empty boards in the page of one game that was forfeited before it began", async () => {
    const { out, data } = held.battleship;
    const game =
      data.games.findIndex(([seats]) => seats.some((row) => data.rows[row].name === "early")) + 1;
    await visit(pathToFileURL((await replay(game, out)).page).href);
    expect(await ending()).toMatch(/^early forfeited/);
    expect(await page.locator("canvas").count()).toBe(0);
  });

  it.each([
    [375, 667],
    [844, 390],
  ])("opens a loss with its picture and tools on a phone of %i × %i", async (width, height) => {
    await page.setViewportSize({ width, height });
    await open("critters", "#entrant=midway");
    await page.locator(".highlights a").first().click();
    expect(await ending()).toMatch(/^midway forfeited to \w+: Threw an error in getMove/);
    for (const part of [".versus", ".screen canvas", ".result", ".controls", ".tools"]) {
      const box = await page.locator(part).boundingBox();
      expect(
        Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height),
        part,
      ).toBeGreaterThanOrEqual(0);
    }
    expect((await page.locator(".screen canvas").boundingBox()).width).toBeGreaterThan(330);
  });
});
