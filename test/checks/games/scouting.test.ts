import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isFactsOfSeats } from "../../../src/checks/games/facts.js";
import { Scout, scoutingText } from "../../../src/index.js";

const lostTo = (labels) => ({ counts: { "Lost to": labels } });
const times = (count, facts) => Array.from({ length: count }, () => facts);

describe("a scouting report", () => {
  it("averages counts over all games, and measures and maps over those that give them", () => {
    const own = new Scout([
      { ...lostTo({ a: 3 }), measures: { turns: 10 }, maps: { home: [[1, 0]] } },
      { ...lostTo({ b: 1 }), maps: { home: [[1, 1]] } },
    ]);
    const peers = new Scout([{ ...lostTo({ a: 2, c: 4 }), measures: { turns: 7 } }]);
    expect(own.report(peers)).toEqual({
      games: 2,
      measures: [{ label: "turns", own: 10, peers: 7 }],
      counts: [
        {
          title: "Lost to",
          rows: [
            { label: "a", own: 1.5, peers: 2 },
            { label: "b", own: 0.5, peers: 0 },
            { label: "c", own: 0, peers: 4 },
          ],
        },
      ],
      maps: [{ title: "home", own: [[1, 0.5]] }],
    });
    expect(new Scout().report(peers)).toBeUndefined();
  });

  it("points out an excess only once the games show that it is no chance", () => {
    const peers = new Scout([lostTo({ a: 1 })]);
    const standsOut = (games, count) =>
      new Scout(times(games, lostTo({ a: count }))).report(peers).counts[0].rows[0].standsOut;
    expect([standsOut(2, 2), standsOut(20, 2), standsOut(900, 1.2)]).toEqual([
      undefined,
      true,
      undefined,
    ]);
  });

  it("keeps any number of labels to eight rows that add up to the whole", () => {
    const labels = fc.dictionary(fc.string({ maxLength: 2 }), fc.integer({ min: 1, max: 9 }), {
      minKeys: 1,
      maxKeys: 30,
    });
    const total = (values) => values.reduce((sum, value) => sum + value, 0);
    const property = fc.property(labels, labels, (own, peers) => {
      const [{ rows }] = new Scout([lostTo(own)]).report(new Scout([lostTo(peers)])).counts;
      expect(rows.length).toBeLessThanOrEqual(8);
      expect(total(rows.map((row) => row.own))).toBe(total(Object.values(own)));
      expect(total(rows.map((row) => row.peers))).toBe(total(Object.values(peers)));
    });
    fc.assert(property, { seed: 1 });
  });

  it("is plain text in a terminal, with both maps to one scale", () => {
    const own = new Scout([{ ...lostTo({ "\x1b[2J": 1 }), maps: { Home: [[0, 0.4]] } }]);
    const text = scoutingText(own.report(new Scout([{ maps: { Home: [[0.8, 0]] } }])), "me", "you");
    expect(text).not.toContain("\x1b");
    expect(text).toMatch(/up to 80% of games\)\nme +you\n··▒▒ +██··$/);
  });

  it.each([
    [[{}]],
    [[{}, { count: {} }]],
    [[{}, { measures: { turns: NaN } }]],
    [[{}, { counts: { title: 1 } }]],
    [[{}, { maps: { home: [[2]] } }]],
  ])("is not made from %j", (facts) => expect(isFactsOfSeats(facts)).toBe(false));
});
