// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import { Bear } from "./Bear";
import type { Critter } from "./critter";
import { Stone } from "./Stone";
import { infoOf, nameOf } from "./test-helpers";

test("a Stone stays where it is, even next to a Lion", () => {
  const move = new Stone().getMove(infoOf({ north: "L" }));
  expect(nameOf(move)).toBe("CENTER");
});

// This one fails until you have written Bear.getMove.
test("a Bear walks north, and then west", () => {
  const bear: Critter = new Bear();
  expect(nameOf(bear.getMove(infoOf({ x: 5, y: 5 })))).toBe("NORTH");
  expect(nameOf(bear.getMove(infoOf({ x: 5, y: 4 })))).toBe("WEST");
});
