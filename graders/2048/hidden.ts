import { fc } from "gradebox";
import { directions, gridsOf, lanes, largeGrids, smallGrids, STUCK } from "./checks/boards.js";
import { apartFromNulls, listsOf, mergeChecks, returns } from "./checks/merge.js";
import { expectMove, moveBoardChecks } from "./checks/move-board.js";
import { expectLineMove, moveLineChecks } from "./checks/move-line.js";
import { expectEveryCell, expectOffer, nextValueChecks, openGrids } from "./checks/next-value.js";
import { PLACES, textOf, withTiles } from "./rules/grid.js";
import { afterMove } from "./rules/moves.js";
import {
  moveValues,
  moveValuesInRowOrColumn,
  nextValue,
  nextValueInGame,
  type Merge,
} from "./subjects.js";

const anyGrids = fc.oneof(smallGrids, largeGrids, gridsOf([null, null, null, null, 2, 4]));

const MERGES: Merge[] = [
  (n) => n + 1,
  (n) => n - 1,
  (n) => n,
  (n) => n * 2,
  () => 0,
  (n) => `${n}`,
];

export default {
  "merge.anything": apartFromNulls((subject) =>
    subject.property("is right for other lists and merges", {
      points: 4,
      after: Object.values(mergeChecks),
      given: [
        fc.oneof(listsOf([0, 1, 2], 20), listsOf([1, 2, 3, 4], 6)),
        fc.constantFrom(...MERGES),
      ],
      runs: 30,
      returns,
    }),
  ),
  "next.wholeGame": nextValueInGame.scenario("follows one board as it fills up and clears", {
    points: 2,
    after: [nextValueChecks.offersFreeCell, nextValueChecks.nullWhenFull],
    run(trial) {
      const filling = [0, 1, 2, 7, 14, 15].map((count) =>
        withTiles(STUCK, PLACES.slice(count), []),
      );
      for (const grid of [...filling, STUCK, ...filling.toReversed()]) {
        expectOffer(trial, grid, trial.subject(textOf(grid)));
      }
    },
  }),
  "next.anyBoard": nextValue.scenario("can offer any free cell of other boards", {
    points: 1,
    after: [nextValueChecks.reachesEveryCell],
    given: [openGrids],
    runs: 3,
    run: expectEveryCell,
  }),
  "line.anyBoard": moveValuesInRowOrColumn.scenario("is right on other boards", {
    points: 3,
    after: Object.values(moveLineChecks),
    given: [anyGrids, directions, lanes],
    runs: 30,
    run: (trial, ...move) => expectLineMove(trial, move),
  }),
  "move.anyBoard": moveValues.scenario("is right on other boards, move after move", {
    points: 3,
    after: Object.values(moveBoardChecks),
    given: [anyGrids, directions],
    runs: 15,
    run(trial, grid, direction) {
      expectMove(trial, grid, direction);
      // A random board nearly always moves, and one that has just moved often does not.
      expectMove(trial, afterMove(grid, direction), direction);
    },
  }),
};
