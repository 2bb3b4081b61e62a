import { expect, it } from "vitest";
import { MeanTest, OddsTest } from "../../../src/checks/judges/statistics.js";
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
