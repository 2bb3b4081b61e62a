import fc from "fast-check";
import { seededRandom } from "gradebox";
import { describe, expect, it } from "vitest";
import {
  EDGES,
  ElusiveOcean,
  fleetsCovering,
  touchingFleet,
} from "../../../graders/battleship/checks/awkward-fleets.js";
import { hitsLeftRange } from "../../../graders/battleship/play/drawing/side.js";
import { readFleet } from "../../../graders/battleship/referee/read-fleet.js";
import { Battle } from "../../../graders/battleship/rules/battle.js";
import {
  CELLS,
  FLEET,
  neighbours,
  placementOf,
  randomFleet,
} from "../../../graders/battleship/rules/board.js";
import { Ocean } from "../../../graders/battleship/rules/ocean.js";
import { Shipyard } from "../../../graders/battleship/rules/shipyard.js";

const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 40 });
const randoms = fc.nat().map(seededRandom);
const orders = fc.shuffledSubarray(CELLS, { minLength: CELLS.length });
const expectLegal = (fleet) => expect(readFleet(fleet.map(placementOf))).toEqual(fleet);
const inRows = () =>
  FLEET.map(({ name }, row) => ({
    ship: name,
    start: { row, column: 0 },
    orientation: "horizontal",
  }));

describe("reading a fleet", () => {
  it("takes touching ships in any order", () => {
    expect(readFleet(inRows().reverse())).toMatchObject([
      { name: "Aircraft Carrier", cells: [0, 1, 2, 3, 4] },
      { cells: [10, 11, 12, 13] },
      { cells: [20, 21, 22] },
      { cells: [30, 31, 32] },
      { name: "Destroyer", cells: [40, 41] },
    ]);
  });

  it.each([
    [{ start: { row: 9, column: 9 } }, "does not fit", "[D][!]"],
    [{ start: { row: -1, column: 0 }, orientation: "vertical" }, "does not fit", "row -1 [!]"],
    [{ start: { row: 1e9, column: 0 } }, "does not fit", "row  9"],
    [{ start: { row: 0, column: 4 } }, "overlaps the Aircraft Carrier", " A [!][D]"],
    [{ ship: "Cruiser" }, "Cruiser is placed 2 times", "C  C  C"],
  ])("draws the ship that is %j", (change, reason, drawn) => {
    const failure = readFleet(inRows().with(4, { ...inRows()[4], ...change }));
    expect(failure.reason).toContain(reason);
    expect(failure.drawing).toContain(drawn);
  });

  it("explains anything else without throwing", () => {
    holds(fc.anything(), (value) => {
      expect(readFleet(value)).toHaveProperty("reason");
      expect(readFleet(inRows().with(2, value))).toHaveProperty("reason");
    });
  });
});

describe("the fleets that checks use", () => {
  it("are legal, and cover or touch as they claim", () => {
    holds(randoms, fc.constantFrom(1, 2, 5), (random, contact) => {
      const covering = fleetsCovering(EDGES, random);
      const touching = touchingFleet(contact, random);
      [...covering, touching, randomFleet(random)].forEach(expectLegal);
      expect(covering.flat().flatMap(({ cells }) => cells)).toEqual(expect.arrayContaining(EDGES));
      for (const ship of touching) {
        const others = touching.flatMap((other) => (other === ship ? [] : other.cells));
        expect(ship.cells.flatMap(neighbours).some((cell) => others.includes(cell))).toBe(true);
      }
    });
  });

  it("never lie, even when the ships slip away", () => {
    holds(randoms, orders, (random, order) => {
      const ocean = new ElusiveOcean(randomFleet(random), random);
      for (const cell of order) if (ocean.afloat > 0) ocean.shoot(cell);
      expectLegal(ocean.fleet);
      expect(ocean.results).toEqual(new Ocean(ocean.fleet, ocean.shots).results);
      expect(ocean.results.slice(0, 20).every(({ outcome }) => outcome === "miss")).toBe(true);
    });
  });
});

it("gives a game that both would end in the same round to the first to shoot", () => {
  const fleet = readFleet(inRows());
  const shots = fleet.flatMap(({ cells }) => cells).flatMap((cell) => [cell, cell]);
  const after = (count) => new Battle({ fleets: [fleet, fleet], shots: shots.slice(0, count) });
  expect(after(32).winner).toBeUndefined();
  expect(after(33).winner).toBe(0);
  expect(after(33).record.shots).toEqual(shots.slice(0, 33));
  expect(after(10).turns.slice(-3)).toEqual([
    { seat: 1, cell: 3, result: { outcome: "hit" } },
    { seat: 0, cell: 4, result: { outcome: "sunk", ship: "Aircraft Carrier" } },
    { seat: 1, cell: 4, result: { outcome: "sunk", ship: "Aircraft Carrier" } },
  ]);
});

it("tells of an enemy ship's hits only what the results reveal", () => {
  const fleet = readFleet(inRows());
  const ranges = (shots) =>
    fleet.map((ship) => hitsLeftRange({ ocean: new Ocean(fleet, shots) }, ship).join("-"));
  expect(ranges([0])).toEqual(ranges([40]));
  expect(ranges([0, 40, 41])).toEqual(["4-5", "3-4", "2-3", "2-3", "0-0"]);
  holds(orders, fc.nat(100), (order, count) => {
    const ocean = new Ocean(fleet, order.slice(0, count));
    for (const ship of fleet) {
      const [fewest, most] = hitsLeftRange({ ocean }, ship);
      expect([fewest, ocean.hitsLeft(ship), most]).toEqual(
        [fewest, ocean.hitsLeft(ship), most].sort(),
      );
    }
  });
});

it("keeps a person's ships on the board and apart, whatever they press", () => {
  const steps = fc.record({
    row: fc.integer({ min: -9, max: 9 }),
    column: fc.integer({ min: -9, max: 9 }),
  });
  const action = fc.oneof(
    fc.tuple(fc.constant("pickUp"), fc.constantFrom(...FLEET.map(({ name }) => name))),
    fc.tuple(fc.constant("move"), steps),
    fc.tuple(fc.constantFrom("rotate", "drop", "putBack")),
  );
  holds(fc.array(action, { minLength: 150, maxLength: 150 }), (actions) => {
    const yard = new Shipyard();
    yard.placeAll(readFleet(inRows()));
    for (const [name, argument] of actions) yard[name](argument);
    yard.putBack();
    expectLegal(yard.placed);
  });
});
