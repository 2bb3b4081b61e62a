import { expect, it } from "vitest";
import { MeanTest, OddsTest, ShareEstimate } from "../../../src/checks/judges/statistics.js";
import { seededRandom } from "../../../src/sandbox/values/random.js";

function oddsVerdict(trueChance, falseAlarm, random) {
  const test = new OddsTest(
    new Map([
      ["4", 0.1],
      ["2", 0.9],
    ]),
    0.009,
    falseAlarm,
  );
  let fours = 0;
  for (let draws = 1; ; draws++) {
    if (random() < trueChance) fours++;
    if (draws % 100 !== 0) continue;
    const evidence = test.weigh(
      new Map([
        ["4", fours],
        ["2", draws - fours],
      ]),
      draws,
    );
    if (evidence !== "unsure") return evidence;
  }
}

function tierVerdict(winChance, random) {
  const test = new MeanTest(0.5);
  for (let game = 0; game < 300; game++) {
    const evidence = test.weigh(Number(random() < winChance));
    if (evidence !== "unsure") return evidence;
  }
  return "unsure";
}

function share(trials, verdict, run) {
  const random = seededRandom(1);
  return (
    Array.from({ length: trials }, () => run(random)).filter((each) => each === verdict).length /
    trials
  );
}

it("raises false alarms no more often than it is told to", () => {
  // A bound loose enough to be seen in a simulation.
  const alarms = share(600, "wrong", (random) => oddsVerdict(0.1, 0.1, random));
  expect(alarms).toBeGreaterThan(0);
  expect(alarms).toBeLessThan(0.1);
});

it.each([1 / 9, 1 / 11])("catches odds of %d in place of a tenth", (chance) => {
  expect(share(100, "wrong", (random) => oddsVerdict(chance, 1e-8, random))).toBe(1);
});

it("never takes a tier from a player who is exactly at it", () => {
  expect(share(3000, "wrong", (random) => tierVerdict(0.5, random))).toBe(0);
});

it("takes a tier from a clearly weaker player, and gives it to a clearly stronger one", () => {
  expect(share(300, "wrong", (random) => tierVerdict(0.15, random))).toBe(1);
  expect(share(300, "right", (random) => tierVerdict(0.85, random))).toBe(1);
});

/** The share that is earned by scores which are `mean` plus or minus `swing`, and their number. */
function settle(mean, swing, random) {
  const estimate = new ShareEstimate(3);
  for (let games = 1; ; games++) {
    estimate.add(mean + (random() < 0.5 ? swing : -swing));
    if (estimate.isSettled(0.04)) return [Math.max(0, Math.min(1, estimate.share)), games];
  }
}

it.each([0, 0.25, 0.5, 0.75, 0.9])("keeps a share of %d to its standard error", (mean) => {
  const random = seededRandom(1);
  for (const swing of [0.2, 1]) {
    const shares = Array.from({ length: 500 }, () => settle(mean, swing, random)[0]);
    const centre = shares.reduce((sum, each) => sum + each) / shares.length;
    const variance = shares.reduce((sum, each) => sum + (each - centre) ** 2, 0) / shares.length;
    expect(Math.sqrt(variance)).toBeLessThan(0.045);
    expect(centre).toBeGreaterThan(mean);
    expect(centre).toBeLessThan(mean + 0.17);
  }
});

it("gives the whole share to a player who is exactly at the target", () => {
  expect(share(2000, 1, (random) => settle(1, 1, random)[0])).toBe(1);
});

it.each([
  [-1, 0],
  [2, 1],
])("spends few games on a clear mean of %d", (mean, earned) => {
  const [found, games] = settle(mean, 0.5, seededRandom(1));
  expect(found).toBe(earned);
  expect(games).toBeLessThan(25);
});
