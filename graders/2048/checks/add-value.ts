import { apartFrom, fc, plural, type Trial } from "gradebox";
import type { adding, Offer } from "../adapters/boards.js";
import { EMPTY, isSame, PLACES, textOf, withTiles, type Grid } from "../rules/grid.js";
import { addNewValue } from "../subjects.js";
import { expectBoard, smallGrids, STUCK } from "./boards.js";

type AddTrial = Trial<ReturnType<typeof adding>>;

/** Frees the offered cell first. What becomes of an offer for a taken cell is left open. */
function expectAdded(trial: AddTrial, grid: Grid, offer: Offer): ReturnType<AddTrial["subject"]> {
  const before = offer ? withTiles(grid, [offer[0]], [null]) : grid;
  const expected = offer ? withTiles(grid, [offer[0]], [offer[1]]) : grid;
  const result = trial.subject(textOf(before), offer);
  expectBoard(trial, { before, expected, actual: result.cells });
  return result;
}

function offersOf(tiles: number[]): fc.Arbitrary<Offer> {
  return fc.tuple(fc.nat(PLACES.length - 1), fc.constantFrom(...tiles));
}

const writesOffer = addNewValue.scenario("writes the offered tile in the offered cell", {
  points: 5,
  examples: [
    [EMPTY, [0, 2]],
    [EMPTY, [1, 4]],
    [EMPTY, [15, 8]],
    [STUCK, [6, 2]],
  ],
  given: [smallGrids, offersOf([2, 4, 3, 1024])],
  runs: 10,
  run: expectAdded,
  hint: "Ask the initializer that was passed in, and give board.set the cell and the value that it returns.",
});

const nothingOnNull = apartFrom({ writesOffer }, (lost) =>
  addNewValue.scenario("does nothing when null is offered", {
    points: 3,
    after: [writesOffer],
    examples: [[STUCK], [EMPTY]],
    given: [smallGrids],
    runs: 3,
    run(trial, grid) {
      expectAdded(trial, grid, null);
      if (lost.writesOffer && isSame(EMPTY, trial.subject(textOf(EMPTY), [5, 2]).cells))
        trial.fail("It does nothing, whatever is offered.");
    },
    hint: "Look at what nextValue returned before you take it apart. Any initializer may offer null.",
  }),
);

const asksOnce = addNewValue.scenario("asks the initializer once", {
  points: 2,
  after: [writesOffer],
  examples: [
    [EMPTY, [0, 2]],
    [STUCK, [0, 4]],
  ],
  given: [smallGrids, offersOf([2, 4])],
  runs: 2,
  run(trial, grid, offer) {
    const { asked, sawBoard } = trial.subject(textOf(withTiles(grid, [offer![0]], [null])), offer);
    if (!sawBoard) trial.fail("The initializer must be given the board, as it stands.");
    if (asked === 1) return;
    trial.fail({
      reason: "Each call of nextValue may make another offer, and one that is not written is lost.",
      expected: "1 call of nextValue",
      actual: plural(asked, "call"),
    });
  },
  hint: "Call initializer.nextValue(board) once, and keep its answer in a variable.",
});

export const addValueChecks = { writesOffer, nothingOnNull, asksOnce };
