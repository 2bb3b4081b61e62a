import fc from "fast-check";
import { expect, it } from "vitest";
import { TimerHeap } from "../../../src/sandbox/guest/timer-heap.js";
import { entrantOf, evaluate, RUN } from "./sandbox.js";

const START = Date.UTC(2026, 0, 1);

it("stands at the start of 2026 for code that reads it a few times", async () => {
  const readings = await evaluate(`return [
    ...Array.from({ length: 200 }, Date.now), +new Date(), performance.timeOrigin + performance.now()]`);
  expect(new Set(readings)).toEqual(new Set([START]));
});

it("stands still over many calls that each read it a few times", async () => {
  const entrant = await entrantOf({ "main.js": "export const run = () => Date.now();" });
  const sandbox = entrant.open(RUN, { seed: 1 });
  expect(new Set(Array.from({ length: 600 }, () => sandbox.subject()))).toEqual(new Set([START]));
  expect(sandbox.tally([], 600)).toEqual([[START, 600]]);
  sandbox.close();
});

it.each([
  [50, 299],
  [500, 749],
])("ends a search of %i ms after %i turns, in every load", async (budget, turns) => {
  const search = `let turns = 0;
    for (const end = performance.now() + ${budget}; performance.now() < end; ) turns++;
    return turns;`;
  expect([await evaluate(search), await evaluate(search)]).toEqual([turns, turns]);
});

it("stands still for longer where no loop of the student's turns, and still ends a search", async () => {
  const result = await evaluate(`const still = new Set(Array.from({ length: 1500 }, Date.now)).size;
    const end = Date.now() + 50;
    return [still, Array(10_000).fill().findIndex(() => Date.now() >= end)];`);
  expect(result).toEqual([1, 548]);
});

it("shows each timer its exact time, however many read the clock", async () => {
  const waited = await evaluate(`const start = Date.now();
    for (let turn = 0; turn < 1000; turn++) await new Promise((done) => setTimeout(() => done(Date.now()), 10));
    return Date.now() - start;`);
  expect(waited).toBe(10_000);
});

it("fires 20,000 timers in the order of their waits", async () => {
  const fired = await evaluate(`const fired = [];
    await Promise.all(Array.from({ length: 20_000 }, (_, n) => (n * 7919) % 20_000 + 1)
      .map((wait) => new Promise((done) => setTimeout(() => done(fired.push(wait)), wait))));
    return fired;`);
  expect(fired).toEqual(Array.from({ length: 20_000 }, (_, n) => n + 1));
});

it("gives Intl the same clock", async () => {
  const said =
    await evaluate(`const format = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "medium" });
    return [format.format(), format.formatToParts().map((part) => part.value).join(""), new Date().toLocaleString("sv")];`);
  expect(said).toEqual(Array(3).fill("2026-01-01 00:00:00"));
});

it("keeps timers in order through any additions and removals", () => {
  const steps = fc.array(fc.tuple(fc.nat(20), fc.option(fc.nat())), { maxLength: 60 });
  const property = fc.property(steps, (list) => {
    const [heap, kept] = [new TimerHeap(), []];
    for (const [order, [due, removed]] of list.entries()) {
      kept.push({ due, order, place: 0 });
      heap.add(kept.at(-1));
      if (removed !== null && removed % 2) heap.remove(kept.splice(removed % kept.length, 1)[0]);
    }
    for (const timer of kept.sort((a, b) => a.due - b.due)) {
      expect(heap.first).toBe(timer);
      heap.remove(timer);
    }
    expect(heap.first).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
