import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/sandbox/values/random.js";
import { Aliases } from "../../src/tournament/aliases.js";
import { pickFeatured, withinBudget } from "../../src/tournament/featured.js";
import { pickHighlights } from "../../src/tournament/highlights.js";
import { Journal } from "../../src/tournament/journal.js";
import { verdict } from "../../src/tournament/pages/wording.js";
import { playTournament } from "../../src/tournament/play.js";
import { recordGames } from "../../src/tournament/record.js";
import { standingsOf } from "../../src/tournament/standings.js";
import { scratchFolder } from "../support/folders.js";

// These tests count and reorder jobs by the thousand, so an entrant is only its odds.
const entrant = (id, traits) => ({ id, name: id, sources: { id, strength: 1, ...traits } });
const field = (size) =>
  Array.from({ length: size }, (_, n) => entrant(`e${n}`, { strength: 1.2 ** n }));

function oddsExecutor(capacity) {
  const executor = { capacity, jobs: [], inFlight: 0, mostInFlight: 0 };
  executor.run = async (job) => {
    executor.jobs.push(job);
    executor.mostInFlight = Math.max(executor.mostInFlight, ++executor.inFlight);
    for (let wait = job.seed % 5; wait >= 0; wait--) await setImmediate();
    executor.inFlight--;
    const random = seededRandom(job.seed);
    const seat = job.seats.findIndex(({ hangs = 0 }) => random() < hangs);
    if (seat >= 0)
      return { winner: 1 - seat, moves: 0, forfeit: { seat, reason: "hung", overran: true } };
    const [first, second] = job.seats.map(({ strength }) => strength);
    const replay = job.record ? { frames: 1, data: "x".repeat(1000) } : undefined;
    return { winner: Number(random() * (first + second) > first), moves: 1, replay };
  };
  return executor;
}

async function play(
  entrants,
  gamesEach,
  { capacity = 3, folder = scratchFolder(), grader = "a" } = {},
) {
  const executor = oddsExecutor(capacity);
  const journal = new Journal(folder, grader);
  const played = await playTournament({ entrants, gamesEach, seed: 1, executor, journal });
  return { ...played, executor, standings: standingsOf(entrants, played) };
}

describe.each([
  ["a round robin", 9],
  ["an adaptive schedule", 41],
])("%s", (_, size) => {
  const entrants = [
    ...field(size - 2),
    entrant("hang", { hangs: 1 }),
    entrant("stall", { hangs: 1 }),
  ];

  it("fills the executor, and plays the same games however many are in flight", async () => {
    const [alone, together] = [
      await play(entrants, 16, { capacity: 1 }),
      await play(entrants, 16, { capacity: 8 }),
    ];
    expect(together.games).toEqual(alone.games);
    expect(together.executor.mostInFlight).toBe(8);
  });

  it("withdraws those that always hang after a few games, and ranks them last", async () => {
    const { executor, standings } = await play(entrants, 30);
    const hung = executor.jobs.filter(({ seats }) => seats.some(({ hangs }) => hangs));
    expect(hung.length).toBeLessThanOrEqual(10);
    expect(
      standings
        .slice(-2)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(["hang", "stall"]);
    for (const { withdrawn, forfeits } of standings.slice(-2))
      expect(withdrawn && forfeits > 10).toBe(true);
    expect(standings.slice(0, -2).filter((each) => each.withdrawn || each.forfeits)).toEqual([]);
  });
});

it("bears with an entrant that hangs only now and then", async () => {
  const { standings } = await play([...field(3), entrant("rare", { hangs: 0.01 })], 1000);
  const rare = standings.find(({ id }) => id === "rare");
  expect(rare.forfeits).toBeGreaterThan(3);
  expect(rare.withdrawn).toBe(false);
});

describe("stored games", () => {
  it("are reused unless an entry or the grader has changed", async () => {
    const folder = scratchFolder();
    const first = await play(field(6), 10, { folder });
    const again = await play(field(6), 10, { folder });
    expect(again.games).toEqual(first.games);
    expect(again.executor.jobs).toEqual([]);

    const edited = await play(field(6).with(2, entrant("e2", { strength: 99 })), 10, { folder });
    expect(edited.executor.jobs.map(({ seats }) => seats.some(({ id }) => id === "e2"))).toEqual(
      Array(10).fill(true),
    );
    expect((await play(field(6), 10, { folder, grader: "b" })).executor.jobs).toHaveLength(30);
  });

  it("survive a line that was cut short", async () => {
    const folder = scratchFolder();
    await play(field(2), 2, { folder });
    appendFileSync(join(folder, "games.jsonl"), '\n["abc",{"winn');
    expect((await play(field(2), 5, { folder })).executor.jobs).toHaveLength(3);
    expect((await play(field(2), 5, { folder })).executor.jobs).toHaveLength(0);
  });
});

describe("standings", () => {
  const beats = (winner, loser, count) => Array(count).fill({ seats: [winner, loser], winner: 0 });

  it("are sure of an order that head-to-head settles, though the intervals overlap", () => {
    const ladder = (count) => {
      const games = [...beats(0, 1, count), ...beats(0, 2, count), ...beats(1, 2, count)];
      return standingsOf(field(3), { games, withdrawn: new Set() });
    };
    const [first, second, third] = ladder(8);
    expect(first.low).toBeLessThan(second.high);
    expect([first, second, third].map(({ rankRange }) => rankRange.join("-"))).toEqual([
      "1-1",
      "2-2",
      "3-3",
    ]);
    expect(ladder(4)[1].rankRange).toEqual([1, 3]);
  });

  const forfeits = (author, opponent, count) =>
    Array(count).fill({ seats: [author, opponent], winner: 1, forfeit: { seat: 0 } });
  const rank = (size, ...games) =>
    standingsOf(field(size), { games: games.flat(), withdrawn: new Set() });

  it.each([
    ["only forfeits", [forfeits(1, 0, 40)]],
    ["forfeits its few games", [forfeits(1, 0, 3)]],
    ["forfeits all but one game", [forfeits(1, 0, 39), beats(1, 0, 1)]],
    ["forfeits far more often", [forfeits(1, 0, 19), forfeits(0, 1, 1)]],
  ])("have a clear winner against an entry that %s", (_, games) => {
    const standings = rank(2, ...games);
    expect(verdict(standings)).toBe("e0 is the clear winner.");
    expect(standings.map(({ rankRange }) => rankRange.join("-"))).toEqual(["1-1", "2-2"]);
  });

  it("put an entry that only forfeits below those it never met, but not one that slipped once", () => {
    const standings = rank(4, beats(0, 1, 3), beats(1, 0, 2), forfeits(2, 0, 2), beats(3, 1, 1));
    expect(standings.at(-1)).toMatchObject({ id: "e2", rankRange: [4, 4] });
    expect(verdict(rank(2, beats(0, 1, 2), beats(1, 0, 2), forfeits(1, 0, 1)))).toBe(
      "e0 leads, too close to call against e1.",
    );
  });

  it("bill no game as the closest finish when a closer one is featured already", () => {
    const games = [1, 9].map((margin) => ({ seats: [0, 1], winner: 0, scores: [margin, 0] }));
    const featured = pickFeatured(field(2), games, rank(2, games));
    expect(featured).toEqual([{ game: games[0], billing: "Top of the table" }]);
  });

  it("share ranks between equals, give none to a landmark, and show who cannot be told apart", () => {
    const entrants = field(4).with(0, { ...entrant("ours"), landmark: true });
    const games = [
      [0, 1],
      [0, 2],
      [0, 3],
      [1, 3],
      [2, 3],
    ].flatMap(([a, b]) => [...beats(a, b, 90), ...beats(b, a, 10)]);
    const standings = standingsOf(entrants, { games, withdrawn: new Set() });
    expect(standings.map(({ rank, rankRange }) => [rank, rankRange])).toEqual([
      [null, null],
      [1, [1, 2]],
      [1, [1, 2]],
      [3, [3, 3]],
    ]);
  });
});

it("features the top pair first, no game twice, and only what fits the budget", async () => {
  const entrants = field(12);
  const { games, standings, executor } = await play(entrants, 22);
  const picks = pickFeatured(entrants, games, standings);
  const topTwo = standings.slice(0, 2).map(({ id }) => id);
  expect(picks[0].game.seats.map((seat) => entrants[seat].id).sort()).toEqual(topTwo.sort());
  expect(new Set(picks.map(({ game }) => game.seed)).size).toBe(picks.length);

  const misremembered = picks.with(0, { ...picks[0], game: { ...picks[0].game, moves: 2 } });
  const sizes = new Map();
  await recordGames(
    misremembered.map(({ game }) => game),
    entrants,
    executor,
    (game, replay) => sizes.set(game, replay?.data.length),
  );
  expect(withinBudget(misremembered, (game) => sizes.get(game), 2500)).toEqual(picks.slice(1, 3));
});

describe("the games to watch", () => {
  const entrants = field(5);
  const standings = entrants.map(({ id }, place) => ({ id, rank: place + 1, rating: -place }));
  const won = (winner, loser, margin) => ({
    seats: [winner, loser],
    winner: 0,
    scores: [margin, 0],
  });
  const forfeit = (author, to) => ({ seats: [author, to], winner: 1, forfeit: { seat: 0 } });

  it("open on the leader, who may have met only the last, or only a forfeit", () => {
    for (const game of [won(0, 4, 1), forfeit(4, 0)])
      expect(pickFeatured(entrants, [won(1, 2, 1), game], standings)[0].game).toBe(game);
  });

  it("are each entrant's best win, closest and heaviest loss, and first forfeit", () => {
    const games = [won(2, 3, 9), won(2, 1, 1), won(0, 2, 4), won(1, 2, 2), won(3, 2, 7)];
    games.push({ ...forfeit(2, 0), unplayed: true }, forfeit(2, 4), forfeit(2, 1));
    const picks = pickHighlights(entrants, games, standings).map((own) =>
      own.map(({ billing, game }) => `${billing} ${games.indexOf(game)}`),
    );
    expect(picks[2]).toEqual([
      "Best win 1",
      "Closest loss 3",
      "Heaviest loss 4",
      "First forfeit 6",
    ]);
    expect(picks[4]).toEqual(["A win by forfeit 6"]);
  });

  it("include a win by forfeit where there is no other, and one that is recorded anyway", () => {
    const games = [won(0, 1, 1), forfeit(3, 0), forfeit(3, 1), forfeit(2, 1)];
    const billed = ({ billing, game }) => `${billing} ${games.indexOf(game)}`;
    const picks = pickHighlights(entrants, games, standings).map((own) => own.map(billed));
    expect(picks.slice(0, 2)).toEqual([["Best win 0"], ["Closest loss 0", "A win by forfeit 3"]]);
  });
});

it("gives thousands of students an alias each", () => {
  const { entrants } = new Aliases(scratchFolder()).giveTo(
    { entrants: field(3000), absentees: [] },
    1,
  );
  expect(new Set(entrants.map(({ alias }) => alias)).size).toBe(3000);
});
