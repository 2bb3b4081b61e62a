// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import { FLEET } from "./battleship";
import { Player } from "./Player";
import { BOARD, shootAt } from "./test-helpers";

// This one fails until you have written Player.placeShips.
test("every ship is placed once", () => {
  const placed = new Player().placeShips().map(({ ship }) => ship);
  expect(placed.sort()).toEqual(FLEET.map(({ name }) => name).sort());
});

// This one fails until you have written Player.nextShot too.
test("all five ships are sunk, with legal shots", () => {
  const player = new Player();
  player.placeShips();
  const turns = shootAt(BOARD, player);
  expect(turns.filter(({ outcome }) => outcome === "sunk")).toHaveLength(5);
});
