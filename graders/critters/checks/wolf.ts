import type { Check, CheckOptions, Entrant } from "gradebox";
import type { Method } from "../world/protocol.js";
import { alone, excusesOf, firstSlip, practiceOf, wholeGame, wolf } from "./practice-games.js";
import type { Game, Stage } from "./practice-games.js";
import { IN_PROPORTION } from "./real-games.js";
import { BY_NAME, RENUMBERED } from "./vocabulary.js";

const EVERY_STAGE: Stage[] = ["alone", "edges", "whole game"];
const EVERY_WAY = "Every way through the method must return one of the allowed answers";

/** Judges one method in the practice games, whatever the other three do. */
function answersOf(method: Method, stages: Stage[], title: string, options: CheckOptions): Check {
  return wolf.referee(title, {
    ...options,
    ...IN_PROPORTION,
    run(student, _, partSeed) {
      const slip = practiceOf(student, partSeed).slips.find(
        (each) => [method, "new"].includes(each.method) && stages.includes(each.stage),
      );
      if (slip) throw slip.fault;
    },
  });
}

/** One more game, in which the methods that failed in the practice games are not judged again. */
export function playOn(student: Entrant, game: Game, subject = wolf): void {
  const { getMove: _, ...excuses } = excusesOf(student);
  const slip = firstSlip(student, game, excuses, subject);
  if (slip) throw slip.fault;
}

const answersLegally = answersOf("getMove", ["alone"], "makes legal moves", {
  points: 3,
  hint: `${EVERY_WAY}, whatever is next to the Wolf.`,
});

const atTheEdges = answersOf(
  "getMove",
  ["alone", "edges"],
  "makes legal moves at the edges, in a world of any size",
  {
    points: 2,
    after: [answersLegally],
    hint: "x runs from 0 to getWidth() - 1, and y from 0 to getHeight() - 1.",
  },
);

const toTheEnd = answersOf("getMove", EVERY_STAGE, "makes legal moves for a whole game", {
  points: 2,
  after: [atTheEdges],
  hint: "Look for a counter or an index that keeps growing, or a list that runs out.",
});

const fights = answersOf("fight", EVERY_STAGE, "always fights with a legal attack", {
  points: 2,
  hint: `${EVERY_WAY}, whatever character the Wolf meets.`,
});

const looks = answersOf("toString", EVERY_STAGE, "is always shown as one character", {
  points: 1.5,
  hint: 'Return a string such as "W", in every round.',
});

const color = answersOf("getColor", EVERY_STAGE, "always has a Color", {
  points: 1.5,
  hint: "Return one of the colours that critter.ts names, or new Color(red, green, blue) with whole numbers from 0 to 255.",
});

const renumbered = wolf.with(RENUMBERED);

const usesNames = renumbered.referee("works when the constants have other values", {
  points: 1.5,
  ...IN_PROPORTION,
  after: [toTheEnd],
  hint: BY_NAME,
  run(student, seed) {
    const failsLater = excusesOf(student).getMove;
    playOn(student, failsLater ? alone(seed) : wholeGame(seed, 0.2), renumbered);
  },
});

export const wolfChecks = {
  answersLegally,
  atTheEdges,
  wholeGame: toTheEnd,
  fights,
  looks,
  color,
  usesNames,
};
