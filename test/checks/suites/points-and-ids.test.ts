import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sumPoints } from "../../../src/base/text/points.js";
import { idsOf } from "../../../src/checks/suites/names.js";
import { sharePoints } from "../../../src/checks/suites/points.js";
import { dataNamedIn } from "../../../src/intake/named-data.js";

const place = (name) => ({ file: name.split(" > ")[0], titles: name.split(" > ").slice(1) });
const TESTS = ["a.ts > A > x", "a.ts > A > y", "a.ts > A > z", "a.ts > w", "b.ts > v"].map(place);

describe("points", () => {
  it.each([
    [{}, [1, 1, 1, 1, 1]],
    [{ points: 10 }, [2, 2, 2, 2, 2]],
    [{ pointsFor: { A: 6, "b.ts": 0 } }, [2, 2, 2, 1, 0]],
    [{ points: 20, pointsFor: { "a.ts": 12, A: 9, "A > y": 5 } }, [2, 5, 2, 3, 8]],
  ])("%j come to %j", (weights, shares) => {
    expect(sharePoints(TESTS, weights)).toEqual(shares);
  });

  it.each([
    [{ pointsFor: { B: 1 } }, 'names "B", which is no file, group or test'],
    [{ points: 3, pointsFor: { A: 4 } }, "The suite is worth 3, but"],
    [{ points: 9, pointsFor: { "a.ts": 4, "b.ts": 4 } }, "gives 8 to the tests in it"],
  ])("%j are refused", (weights, message) => {
    expect(() => sharePoints(TESTS, weights)).toThrow(message);
  });

  it("add up exactly, also by way of the parts' totals", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 9 });
    const property = fc.property(sizes, fc.integer({ min: 1, max: 2000 }), (parts, halves) => {
      const tests = parts.flatMap((size, part) => Array(size).fill(place(`${part} > t`)));
      const shares = sharePoints(tests, { points: halves / 2 });
      return sumPoints(parts.map((size) => sumPoints(shares.splice(0, size)))) === halves / 2;
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it("keeps each test's id when tests that share a title are moved or added", () => {
  const idsByCode = (...bodies) => {
    const text = bodies.map((body) => `it("same", () => {\n  ${body}\n});`).join("\n");
    const tests = bodies.map((_, at) => ({ file: "a.ts", titles: ["same"], line: 3 * at + 1 }));
    return Object.fromEntries(idsOf(tests, { "a.ts": text }).map((id, at) => [bodies[at], id]));
  };
  const before = idsByCode("one()", "two()");
  expect(before["one()"]).not.toBe(before["two()"]);
  expect(idsByCode("three()", "two()", "one()")).toMatchObject(before);
});

it("finds the data files that code names, however it puts their paths together", () => {
  const paths = ["words.txt", "maps/a.csv", "maps/b.csv", "notes.md", "src/words.ts"];
  const named = (code) => [...new Set(dataNamedIn([code], paths).flat())];
  expect(named('read(new URL("../words.txt", here))')).toEqual(["words.txt"]);
  expect(named("read(`${root}/maps/${name}.csv`)")).toEqual(["maps/a.csv", "maps/b.csv"]);
  expect(named('import "./src/words.ts"; log("notes")')).toEqual([]);
});
