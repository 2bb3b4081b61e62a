import { equal, exportedClass, fc, show, StudentFault, word, type Trial } from "gradebox";
import type { practice, PracticeSetup, Question } from "../adapters/practice.js";
import {
  BY_NAME,
  CENTER,
  COMPASS,
  describeNeighbors,
  PAPER,
  RENUMBERED,
  ROCK,
  SCISSORS,
} from "./vocabulary.js";

type PracticeClass = ReturnType<typeof practice>;

export const wolf = exportedClass<PracticeClass>("Wolf", "Wolf", { through: "practice.practice" });
export const gameSeeds = fc.noShrink(fc.noBias(fc.nat()));

const oneOf =
  (legal: unknown[]) =>
  (answer: unknown): boolean =>
    legal.some((each) => equal(each, answer));

const LEGAL = {
  getMove: { expected: "NORTH, SOUTH, EAST, WEST or CENTER", test: oneOf([...COMPASS, CENTER]) },
  fight: { expected: "ROCK, PAPER or SCISSORS", test: oneOf([ROCK, PAPER, SCISSORS]) },
  getColor: { expected: "a Color", test: oneOf([word("Color")]) },
  toString: {
    expected: "a string of exactly one character",
    test: (answer: unknown): boolean => typeof answer === "string" && /^[^\p{Cs}]$/u.test(answer),
  },
};

/** Few enough for a slow Wolf to finish within one call's CPU limit. */
const ROUNDS_PER_CALL = 20;

function callsFor({ method, round, place, told }: Question): string[] {
  if (method === "new") return ["new Wolf()"];
  const { x, y, width, height } = place;
  const when = round === 0 ? "Before the first round" : `In round ${round}`;
  const seen = method === "getMove" ? describeNeighbors(told) || "nobody next to it" : "";
  const argument = method === "getMove" ? "info" : method === "fight" ? show(told[0]) : "";
  return [
    `// ${when}, at (${x}, ${y}) in a world ${width} wide and ${height} high`,
    ...(seen ? [`// with ${seen}`] : []),
    `wolf.${method}(${argument})`,
  ];
}

export function playPractice(
  trial: Trial<PracticeClass>,
  setup: PracticeSetup,
  rounds: number,
): void {
  const game = new trial.subject(setup);
  const playOn = (count: number): [Question, unknown][] => {
    try {
      return game.play(count);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      const calls = error.cause.thrown
        ? callsFor(game.lastQuestion())
        : ["// In a game with other wolves"];
      error.failure = { ...error.failure, calls };
      throw error;
    }
  };
  // The first rounds go a few at a time, so that a wrong answer is seen before a later throw hides it.
  for (let played = 0; played < rounds;) {
    const count = Math.min(Math.max(played, 1), ROUNDS_PER_CALL, rounds - played);
    played += count;
    for (const [question, answer] of playOn(count)) {
      const { expected, test } = LEGAL[question.method as keyof typeof LEGAL];
      if (test(answer)) continue;
      trial.fail({
        reason: "That is not a legal answer.",
        calls: callsFor(question),
        expected,
        actual: show(answer),
      });
    }
  }
}

/** 25 wolves: on every corner, along every edge, one step in, and in the middle. */
export function spreadOut(seed: number, width: number, height: number): PracticeSetup {
  const marks = (size: number): number[] => [0, size - 1, size >> 1, 1, size - 2];
  const starts = marks(width).flatMap((x) => marks(height).map((y): [number, number] => [x, y]));
  return { seed, width, height, starts };
}

const answersLegally = wolf.scenario("gives legal answers", {
  points: 5,
  given: [gameSeeds],
  runs: 1,
  hint: "Every way through each method must return one of the allowed answers, whatever character the Wolf meets.",
  run: (trial, seed) =>
    playPractice(trial, { seed, width: 60, height: 50, starts: [[30, 25]] }, 20),
});

const atTheEdges = wolf.scenario("gives legal answers at the edges, in a world of any size", {
  points: 3,
  needs: [answersLegally],
  given: [gameSeeds, fc.constant<number>(9), fc.constant<number>(14)],
  runs: 1,
  examples: [
    [1, 60, 50],
    [2, 101, 72],
  ],
  fresh: true,
  hint: "x runs from 0 to getWidth() - 1, and y from 0 to getHeight() - 1.",
  run: (trial, seed, width, height) => playPractice(trial, spreadOut(seed, width, height), 10),
});

const wholeGame = wolf.scenario("gives legal answers for a whole game", {
  points: 3,
  needs: [atTheEdges],
  given: [gameSeeds],
  runs: 1,
  fresh: true,
  hint: "Look for a counter or an index that keeps growing, or a list that runs out.",
  run: (trial, seed) => playPractice(trial, { ...spreadOut(seed, 60, 50), lull: [60, 960] }, 1000),
});

const usesNames = wolf.with(RENUMBERED).scenario("works when the constants have other values", {
  points: 2,
  needs: [wholeGame],
  given: [gameSeeds],
  runs: 1,
  hint: BY_NAME,
  run: (trial, seed) =>
    playPractice(trial, { ...spreadOut(seed, 60, 50), danger: 0.2, lull: [60, 960] }, 1000),
});

export const wolfChecks = { answersLegally, atTheEdges, wholeGame, usesNames };
