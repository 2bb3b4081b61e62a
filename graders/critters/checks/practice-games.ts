// Plays practice games, and finds each method's first fault without letting it hide another's.
import { deriveSeed, equal, exportedClass, show, StudentFault, word } from "gradebox";
import type { ClassSubject, Entrant, Sandbox } from "gradebox";
import type { News, PracticeSetup, Question } from "../adapters/practice.js";
import type { Excuses } from "../adapters/support/excuses.js";
import { isOneCharacter } from "../world/characters.js";
import { LEGAL } from "../world/herd.js";
import { METHODS, type Method } from "../world/protocol.js";
import { FORGIVING_COLORS } from "../world/setup.js";
import { CENTER, COMPASS, describeNeighbors, PAPER, ROCK, SCISSORS } from "./vocabulary.js";

export const wolf: ClassSubject<new () => object> = exportedClass("Wolf", "Wolf", {
  through: "practice.practice",
});

export type Game = PracticeSetup & { rounds: number };

export interface Slip {
  /** "new" for a fault that no one method has, such as a constructor's. */
  method: Question["method"];
  fault: StudentFault;
}

/** Few enough for a slow Wolf to finish within one call's CPU limit. */
const ROUNDS_PER_CALL = 20;
const PRINTED_SHOWN = 2_000;

const oneOf =
  (legal: unknown[]) =>
  (answer: unknown): boolean =>
    legal.some((each) => equal(each, answer));

const IS_LEGAL: Record<Method, (answer: unknown) => boolean> = {
  getMove: oneOf([...COMPASS, CENTER]),
  fight: oneOf([ROCK, PAPER, SCISSORS]),
  getColor: oneOf([word("Color")]),
  toString: isOneCharacter,
};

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

function playIn(
  student: Entrant,
  sandbox: Sandbox<unknown>,
  { rounds, ...setup }: Game,
  excuses: Excuses,
): Slip | undefined {
  const { ask, memory } = sandbox.connect(1, setup, excuses);
  // The first rounds go a few at a time, so that a wrong answer is seen before a later throw hides it.
  for (let played = 0; played < rounds;) {
    const count = Math.min(Math.max(played, 1), ROUNDS_PER_CALL, rounds - played);
    played += count;
    let news: News;
    try {
      news = ask(count) as News;
    } catch (fault) {
      if (!(fault instanceof StudentFault)) throw fault;
      const calls =
        fault.event.kind === "threw"
          ? callsFor(ask(0) as Question)
          : ["// In a game with other wolves"];
      fault.failure = { ...fault.failure, calls };
      // Which method is running when the time for a whole game runs out is a matter of chance.
      const isSlow = fault.event.kind === "overran" && fault.event.of === "sandbox";
      return { method: isSlow ? "getMove" : (METHODS[memory[0]!] ?? "new"), fault };
    }
    for (const [question, answer] of news) {
      const method = question.method as Method;
      if (IS_LEGAL[method](answer)) continue;
      const reason = "That is not a legal answer.";
      const shown = { calls: callsFor(question), expected: LEGAL[method], actual: show(answer) };
      return { method, fault: student.fault({ reason, ...shown }) };
    }
  }
  return undefined;
}

function playOnce(
  student: Entrant,
  game: Game,
  excuses: Excuses,
  subject: typeof wolf,
): Slip | undefined {
  let sandbox: Sandbox<unknown> | undefined;
  try {
    sandbox = student.open(subject, { seed: deriveSeed(game.seed, "guest") });
    let slip: Slip | undefined;
    try {
      slip = playIn(student, sandbox, game, excuses);
    } finally {
      sandbox.audit();
    }
    if (slip)
      slip.fault.failure.printed = sandbox.takePrinted().slice(0, PRINTED_SHOWN) || undefined;
    return slip;
  } catch (fault) {
    if (fault instanceof StudentFault) return { method: "new", fault };
    throw fault;
  } finally {
    sandbox?.close();
  }
}

/**
 * One game, up to the first fault that is not excused. A colour that cannot be made is a fault of
 * `getColor`, wherever it is made.
 */
export function firstSlip(
  student: Entrant,
  game: Game,
  excuses: Excuses,
  subject = wolf,
): Slip | undefined {
  const forgiven = (): Slip | undefined =>
    playOnce(student, game, excuses, subject.with(FORGIVING_COLORS));
  if (excuses.getColor) return forgiven();
  const slip = playOnce(student, game, excuses, subject);
  if (slip?.fault.event.kind !== "threw" || slip.method === "getColor") return slip;
  const isColors = !equal(forgiven()?.fault.failure.cause, slip.fault.failure.cause);
  return isColors ? { ...slip, method: "getColor" } : slip;
}

/** 25 wolves: on every corner, along every edge, one step in, and in the middle. */
export function spreadOut(seed: number, width: number, height: number): PracticeSetup {
  const marks = (size: number): number[] => [0, size - 1, size >> 1, 1, size - 2];
  const starts = marks(width).flatMap((x) => marks(height).map((y): [number, number] => [x, y]));
  return { seed, width, height, starts };
}

export function alone(seed: number): Game {
  return { seed, width: 60, height: 50, starts: [[30, 25]], rounds: 20 };
}

export function wholeGame(seed: number, danger = 0): Game {
  return { ...spreadOut(seed, 60, 50), danger, lull: [60, 960], rounds: 1000 };
}

export type Stage = "alone" | "edges" | "whole game";

function gamesFor(seed: number): [Stage, Game][] {
  const atEdges = (width: number, height: number): [Stage, Game] => [
    "edges",
    { ...spreadOut(deriveSeed(seed, width), width, height), rounds: 10 },
  ];
  return [
    ["alone", alone(deriveSeed(seed, "alone"))],
    atEdges(60, 50),
    atEdges(101, 72),
    atEdges(9, 14),
    ["whole game", wholeGame(deriveSeed(seed, "whole game"))],
  ];
}

export interface Practice {
  /** The first of each method. */
  slips: (Slip & { stage: Stage })[];
  excuses: Excuses;
}

function practise(student: Entrant, seed: number): Practice {
  const slips: Practice["slips"] = [];
  const excuses: Excuses = Object.create(null);
  for (const [stage, game] of gamesFor(seed)) {
    for (let slip; (slip = firstSlip(student, game, { ...excuses }));) {
      const { method, fault } = slip;
      const isEndless =
        fault.event.kind === "overran" || fault.failure.cause?.kind === "stack-overflow";
      const excuse = isEndless ? "unasked" : "unheard";
      if (method === "new" || excuses[method] === "unasked" || excuses[method] === excuse)
        return { slips: [...slips, { method: "new", fault, stage }], excuses };
      slips.push({ ...slip, stage });
      excuses[method] = excuse;
      if (METHODS.every((each) => excuses[each])) return { slips, excuses };
    }
  }
  return { slips, excuses };
}

const practised = new WeakMap<Entrant, Map<number, Practice>>();

/** Many checks judge a seed's games, so they are played once. None are played after an overrun. */
export function practiceOf(student: Entrant, seed: number): Practice {
  const bySeed = practised.get(student) ?? new Map<number, Practice>();
  const practice =
    bySeed.get(seed) ??
    [...bySeed.values()].find(({ slips }) => slips.some(({ fault }) => fault.isCostly)) ??
    practise(student, seed);
  practised.set(student, bySeed.set(seed, practice));
  return practice;
}

/** The methods that have failed in any of the practice games so far. */
export function excusesOf(student: Entrant): Excuses {
  const all: Excuses = Object.create(null);
  for (const { excuses } of practised.get(student)?.values() ?? []) Object.assign(all, excuses);
  return all;
}
