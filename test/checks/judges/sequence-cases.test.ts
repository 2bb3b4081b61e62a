import fc from "fast-check";
import { expect, it } from "vitest";
import { sequenceCases } from "../../../src/checks/judges/sequence-cases.js";

const methods = new Map([["step", { given: [], weight: 1 }]]);
const madeWith = (create, runs, seed) =>
  sequenceCases({ objects: 3, length: 5, runs, create, methods })(seed).at(-1).input.created;

it.each([1, 4])("makes the objects of the last of %i runs differently, on every seed", (runs) => {
  for (let seed = 0; seed < 100; seed++)
    expect(madeWith([fc.integer({ min: 2, max: 4 })], runs, seed).sort()).toEqual([[2], [3], [4]]);
});

it("makes every object though the constructor takes nothing", () => {
  expect(madeWith([], 1, 7)).toEqual([[], [], []]);
});
