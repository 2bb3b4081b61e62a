import { expect, it } from "vitest";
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

async function tiersOf(sources, seed = 1) {
  const checkIds = pack.outline.checks
    .filter(({ part }) => part.startsWith("Wolf"))
    .map(({ id }) => id);
  const seeds = { public: seed, hidden: seed };
  const { checks } = await pool.run({ kind: "checks", sources, checkIds, seeds });
  return checks.filter(({ part }) => part === "Wolf strength");
}

it.each(THOROUGH ? [...Array(30).keys()] : [1])(
  "gives the solution all 30 points (seed %i)",
  async (seed) => {
    const tiers = await tiersOf(pack.solution, seed);
    expect(tiers.map(({ points }) => points)).toEqual([12, 8, 5, 5]);
    for (const { message } of tiers) expect(message).not.toContain("too close");
  },
);

it("stops an honest, careful Wolf at the tier that takes a disguise", async () => {
  const tiers = await tiersOf(player("sentry"));
  expect(tiers.map(({ status }) => status)).toEqual(["passed", "passed", "failed", "skipped"]);
  expect(tiers[2].message).toContain("--against sentry");
});

it("gives nothing to a Wolf that does everything at random", async () => {
  const tiers = await tiersOf(player("pup"));
  expect(tiers.map(({ status }) => status)).toEqual(["failed", "skipped", "skipped", "skipped"]);
});

it("plays no game with a Wolf whose answers are illegal", async () => {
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
  expect(plain[0].points).toBe(12);
  expect(await firstTier('getColor() { throw 1; } toString() { return "Wolf"; }')).toEqual(plain);
  expect(await firstTier("color = new Color(300, 0, 0);")).toEqual(plain);
});
