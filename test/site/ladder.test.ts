import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { GAMES_EACH } from "../../src/site/ladder/entry.js";
import { Turns } from "../../src/site/ladder/turns.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { projectRoot, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { marksIn, sampleCourse, startSite } from "../support/site.js";

const LADDER = "/assignments/hw1/ladder";
const RULES = "groups: [[aash, bbirch]]\n";
const plays = (card) => `export function choose(isGame: boolean) {
  if (!isGame) return 1;
  console.log("privateWords");
  ${typeof card === "number" ? `return ${card};` : card}
}\n`;
const CARDS = {
  "cards/starter/player.ts": "export function choose(isGame: boolean) {\n  return 0;\n}\n",
  "cards/solution/player.ts": plays(5),
  "cards/players/middling/player.ts": plays(5),
  "cards/replay.ts":
    "export default (replay) => ({ aspect: 1, framesPerSecond: 1, draw() {}, caption: () => `Cards ${replay.data}` });\n",
  "cards/grader.ts": `import { assignment, exported } from "gradebox";
const choose = exported<(isGame: boolean) => number>("player", "choose");
export default assignment({
  title: "Cards",
  checks: { legal: choose.example("answers", { points: 1, args: [false], returns: 1 }) },
  players: ["middling"],
  game: {
    player: choose,
    play(seats, { record }) {
      const [a, b] = seats.map((seat) => seat.open(choose, { seed: 1 }).subject(true));
      const facts = [{ measures: { Card: a } }, { measures: { Card: b } }];
      const replay = record ? { frames: 2, data: [a, b] } : undefined;
      return { winner: a === b ? null : a > b ? 0 : 1, moves: 2, facts, replay };
    },
  },
});
`,
  "roster.csv": `Username,Name\n${["aash,Ann", "bbirch,Bo", "ccole,Cy", "ddale,Di", "eelm,Ed", "ffir,Flo"].map((row) => `${row} Sample\n`).join("")}`,
  "hw1.yml": RULES,
  "term.yml":
    "roster: roster.csv\nstaff: [marker]\nassignments:\n  - { folder: hw1, assignment: cards, course: hw1.yml }\n",
};

describe("a site's ladder", () => {
  let cwd, site;
  const viewOf = async (id) => (await site.ask(id, LADDER)).json();
  const enter = (id, code) => site.handIn(id, { "player.ts": code });
  const until = (test) => vi.waitUntil(test, { timeout: 120_000, interval: 300 });
  const settled = async (...ids) => {
    for (const id of ids) await until(async () => !(await viewOf(id)).own.isPending);
    await until(async () => (await viewOf("marker")).owners.every((one) => !one.isPending));
  };
  async function rowOf(id) {
    const { rows, own } = await viewOf(id);
    return rows[own.place];
  }

  beforeAll(async () => {
    cwd = sampleCourse(CARDS);
    site = await startSite(cwd, { flags: ["--jobs", "2"] });
    await enter("eelm", plays("for (;;);"));
    await enter("ddale", plays('throw new Error("privateWords");'));
    await enter("ffir", "export const privateWords = ;");
    await enter("aash", plays(9));
    await enter("ccole", plays(2));
    await settled("aash", "ccole");
  }, 240_000);

  it("ranks a group once, and puts players that forfeit last", async () => {
    const rows = await Promise.all(["aash", "bbirch", "ccole", "ddale", "eelm"].map(rowOf));
    expect(rows[1]).toEqual(rows[0]);
    expect([rows[0].rank, rows[0].losses, rows[2].rank]).toEqual([1, 0, 2]);
    expect(rows[0].wins).toBeGreaterThanOrEqual(GAMES_EACH);
    expect(rows[4]).toMatchObject({ withdrawn: true, wins: 0, forfeits: 2 });
    expect((await viewOf("aash")).rows).toHaveLength(5);
  });

  it("tells only the owner and staff of a name, a fault and a scouting report", async () => {
    const { seed } = JSON.parse(readFileSync(join(cwd, "hw1/seed.json"), "utf8"));
    const view = await viewOf("ccole");
    expect(JSON.stringify(view)).not.toMatch(
      new RegExp(`privateWords|Sample|aash|ccole|ddale|seed|isGame|${seed}`),
    );
    expect(await site.pageText("ccole", LADDER)).not.toMatch(/privateWords|Ann Sample/);
    expect(view.scouting.flatMap((report) => report?.measures[0].own ?? [])).toEqual([2]);
    expect((await viewOf("ddale")).own.fault).toContain("privateWords");
    expect((await viewOf("ffir")).own.status).toContain("does not load");
    expect((await viewOf("marker")).owners).toContainEqual(
      expect.objectContaining({
        name: "Ann Sample & Bo Sample",
        alias: (await rowOf("aash")).name,
      }),
    );
  });

  it("gives a replay only to its players and staff", async () => {
    const [own, other] = await Promise.all(["aash", "ccole"].map(viewOf));
    const game = Object.keys(own.files).find((number) => !(number in other.files));
    const statuses = (path) =>
      Promise.all(
        [undefined, "ccole", "bbirch", "marker"].map(
          async (id) => (await site.ask(id, path)).status,
        ),
      );
    expect(await statuses(`${LADDER}/replays/${game}.js`)).toEqual([401, 404, 200, 200]);
    for (const path of [LADDER, `${LADDER}/drawing.js`])
      expect(await statuses(path)).toEqual([401, 200, 200, 200]);
  });

  it.skipIf(!chromiumPath)("lets a student watch a loss on a phone", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
      page.setDefaultTimeout(120_000);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      await page.goto(site.links.ccole, { waitUntil: "commit" });
      await page.getByRole("link", { name: "See the ladder" }).click();
      await page.getByText(`You play as ${(await rowOf("ccole")).name}`).waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
      await page.getByRole("link", { name: "Closest loss" }).click();
      await page.getByText(/Cards (2,\d|\d,2)/).waitFor();
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  });

  it("replaces a player and its games, keeps its alias, and changes no mark", async () => {
    const [before, { files }] = [await rowOf("ccole"), await viewOf("ccole")];
    await enter("ccole", plays(10));
    await settled("ccole");
    expect(await rowOf("ccole")).toMatchObject({ name: before.name, rank: 1, losses: 0 });
    const stored = readdirSync(join(cwd, "hw1/ladder/games"));
    expect(Object.keys(files).filter((game) => stored.includes(`${game}.js`))).toEqual([]);
    await site.stop("SIGTERM");
    const { aash, ccole, ddale } = await marksIn(cwd);
    expect([aash.score, ccole.score, ddale.score]).toEqual([1, 1, 1]);
  });

  it("survives a kill, and plays no game again", async () => {
    const restart = async () => {
      site = await startSite(cwd, { links: site.links });
      await settled("aash");
      return viewOf("marker");
    };
    const before = await restart();
    await site.stop("SIGKILL");
    expect(await restart()).toEqual(before);
  });

  it("follows the course file to names, and to no ladder", async () => {
    writeFiles(cwd, { "hw1.yml": `${RULES}ladder: names\n` });
    expect((await viewOf("ddale")).rows[0].name).toBe("Cy Sample");
    writeFiles(cwd, { "hw1.yml": `${RULES}ladder: off\n` });
    expect((await site.ask("ddale", LADDER)).status).toBe(404);
    expect(await site.pageText("ddale", "/")).not.toContain("ladder");
  });
});

it("serves the sample course, and prints a student's link and a staff link", async () => {
  const cwd = scratchFolder();
  const script = join(projectRoot, "scripts/sample-site.js");
  const { child, output, finished } = start(process.execPath, [script], { cwd, detached: true });
  try {
    await vi.waitUntil(() => output.stdout.includes("Staff:"), { timeout: 120_000 });
    const [student, staff] = await Promise.all(
      output.stdout.match(/http\S+#\S+/g).map(async (link) => {
        const headers = {
          accept: "application/json",
          authorization: `Bearer ${link.split("#")[1]}`,
        };
        return (await fetch(new URL(LADDER, link), { headers })).json();
      }),
    );
    expect(student.own.status).toMatch(/^Attempt 1 /);
    expect([staff.title, staff.owners]).toEqual(["Critters ladder", expect.any(Array)]);
    expect(readdirSync(cwd)).toEqual(["gradebox-out"]);
  } finally {
    // A gentle stop would first grade the whole class.
    process.kill(-child.pid, "SIGKILL");
    await finished;
  }
});

describe("the ladder's turns", () => {
  let versions = 0;
  const entryOf = (id, at = new Date().toISOString()) => {
    return { id, key: `${++versions}`, attempt: { at }, problem: null, games: new Set() };
  };
  const QUICK = { challenger: 0, ms: 10 };
  const OVERRUN = { challenger: 0, ms: 1200, forfeit: { seat: 0, overran: true } };

  it("go to newcomers first, and no more often to one who hands in again and again", () => {
    const turns = new Turns();
    const entries = Array.from({ length: 300 }, (_, at) => entryOf(`old ${at}`, "2020-01-01"));
    entries.push(entryOf("new"), entryOf("eager"));
    const taken = { old: 0, new: 0, eager: 0 };
    for (let turn = 0; turn < 40; turn++) {
      entries[301] = entryOf("eager");
      const entry = turns.take(entries);
      taken[entry.id.split(" ")[0]]++;
      turns.end(entry, 10, QUICK);
    }
    expect(taken).toEqual({ old: 10, new: 15, eager: 15 });
  });

  it("go to one looping player at a time, even after it hands in again", () => {
    const turns = new Turns();
    const loopers = () => ["a", "b", "c"].map((id) => entryOf(id));
    const first = loopers();
    for (const entry of first.map(() => turns.take(first))) turns.end(entry, 1200, OVERRUN);
    const entries = [...loopers(), entryOf("sound")];
    expect([1, 2, 3].map(() => turns.take(entries)?.id)).toEqual(["sound", "a", undefined]);
  });
});
