import { beforeAll, describe, expect, it } from "vitest";
import { match, pack, player, pool, THOROUGH, wolf } from "./arena.js";

const ladder = pack.players.map(({ name }) => name);
const pairs = ladder.flatMap((stronger, rank) =>
  ladder.slice(THOROUGH ? 0 : Math.max(0, rank - 1), rank).map((weaker) => [stronger, weaker]),
);

it.each(pairs)("%s clearly beats %s", async (stronger, weaker) => {
  const games = THOROUGH ? 200 : 4;
  let wins = 0;
  for (let seed = 0; seed < games; seed++) {
    const seat = seed % 2;
    const seats = [player(weaker), player(weaker)].with(seat, player(stronger));
    const { winner, forfeit } = await match(seats, seed);
    expect(forfeit).toBeUndefined();
    if (winner === seat) wins++;
  }
  expect(wins / games).toBeGreaterThanOrEqual(0.75);
});

async function checksOf(sources, seed, isWanted = () => true) {
  const checkIds = pack.outline.checks
    .filter(({ id, part }) => part.startsWith("Wolf") && isWanted(id))
    .map(({ id }) => id);
  const seeds = { public: seed, hidden: seed };
  const { checks } = await pool.run({ kind: "checks", sources, checkIds, seeds });
  return checks;
}

async function tiersOf(sources, seed = 1) {
  return (await checksOf(sources, seed)).filter(({ part }) => part === "Wolf strength");
}

const scoreOf = (tiers) => tiers.reduce((sum, { points }) => sum + points, 0);

describe("Wolves from weak to strong", () => {
  const seeds = [...Array(THOROUGH ? 20 : 3).keys()];
  // Rover lies between the ends of two tiers, where luck counts most.
  const names = ["pup", "rover", "sentry", "solution"];
  const runs = {};
  beforeAll(async () => {
    for (const name of names) {
      const sources = name === "solution" ? pack.solution : player(name);
      runs[name] = await Promise.all(seeds.map((seed) => tiersOf(sources, seed)));
    }
  }, 600_000);

  it.each(names)("keep the mark of %s within 4 points, on games that differ", (name) => {
    const scores = runs[name].map(scoreOf);
    expect(Math.max(...scores) - Math.min(...scores)).toBeLessThanOrEqual(4);
    if (name !== "rover") return;
    expect(new Set(runs[name].map(([stock]) => stock.failure.actual)).size).toBeGreaterThan(1);
  });

  it("score higher the stronger they are, from next to nothing to all", () => {
    const [pup, rover, sentry, solution] = names.map((name) => runs[name].map(scoreOf));
    expect(Math.max(...pup)).toBeLessThan(1);
    expect(Math.min(...rover)).toBeGreaterThan(12);
    expect(Math.min(...sentry)).toBeGreaterThan(Math.max(...rover));
    expect(Math.max(...sentry)).toBeLessThan(25);
    expect(solution).toEqual(seeds.map(() => 30));
  });

  it("are told what each tier measured and earned, whatever became of the others", () => {
    const [tiers] = runs.sentry;
    expect(tiers.map(({ status }) => status)).toEqual(["passed", "passed", "failed", "failed"]);
    expect(tiers[2].message).toContain(`The games earn ${tiers[2].points} of 7 points.`);
    expect(tiers[2].message).toMatch(
      /Actual: +[\d.]+ wolves (ahead|behind), over [^]*--against sentry/,
    );
    for (const [stock, rover] of runs.rover) {
      expect(stock.points).toBeGreaterThan(10);
      expect(rover.points).toBeGreaterThan(2);
    }
  });
});

it("keeps the mark of a Wolf that throws in one game of three within 4 points", async () => {
  const flaky = wolf(`static isBad = Math.random() < 1 / 3;
    fight(other) { return other === "S" ? PAPER : other === "L" ? SCISSORS : ROCK; }
    getMove() { if (Wolf.isBad) throw new Error("oops"); return CENTER; }`);
  const scores = [];
  for (let seed = 0; seed < (THOROUGH ? 20 : 2); seed++) {
    const checks = await checksOf(flaky, seed, (id) => !/rover|sentry|trickster/.test(id));
    const legality = checks.filter(({ part }) => part === "Wolf");
    expect(Math.abs(scoreOf(legality) - 10.5)).toBeLessThan(2);
    expect(legality.find(({ failure }) => failure).failure.location.source).toContain("oops");
    expect(scoreOf(checks) - scoreOf(legality)).toBeGreaterThan(5);
    scores.push(scoreOf(checks));
  }
  expect(Math.max(...scores) - Math.min(...scores)).toBeLessThanOrEqual(4);
}, 600_000);

it("gives no strength to a Wolf whose answers are always illegal", async () => {
  const tiers = await tiersOf(wolf("getMove() {}"));
  expect(tiers.map(({ status }) => status)).toEqual(Array(4).fill("skipped"));
});

it("takes no strength for a bad colour or character", async () => {
  const sitter = 'fight(other) { return other === "S" ? PAPER : other === "L" ? SCISSORS : ROCK; }';
  const firstTier = async (looks) => {
    const job = { sources: wolf(sitter + looks), seeds: { public: 1, hidden: 1 } };
    const { checks } = await pool.run({ kind: "checks", ...job, checkIds: ["strength.stock"] });
    return checks;
  };
  const plain = await firstTier("");
  expect(plain[0].points).toBe(16);
  expect(await firstTier('getColor() { throw 1; } toString() { return "Wolf"; }')).toEqual(plain);
  expect(await firstTier("color = new Color(300, 0, 0);")).toEqual(plain);
  const rarelyBad =
    'static isBad = Math.random() < 0.1; toString() { return Wolf.isBad ? "" : "W"; }';
  expect((await firstTier(rarelyBad))[0]).toMatchObject({
    points: 16,
    message: expect.not.stringContaining("fault"),
  });
});
