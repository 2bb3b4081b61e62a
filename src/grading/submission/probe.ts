// Finds checks that assert nothing, by feeding each one wrong answers of the right types.
import { StudentFault } from "../../sandbox/host/fault.js";
import type { Distortion } from "../../sandbox/host/open-sandbox.js";
import { kindOf } from "../../sandbox/values/kinds.js";
import { liveOf } from "../../sandbox/values/live.js";
import { Word } from "../../sandbox/values/word.js";
import { judgeUnconfirmed, type GradingRun } from "./judge.js";
import type { LoadedAssignment } from "./loaded-assignment.js";

interface Style {
  number(value: number): number;
  text(value: string): string;
  list<Item>(items: Item[]): Item[];
  /** Only every so-manyth reply is changed, which upsets checks that compare two of them. */
  every: number;
}

const GENTLE: Style = {
  number: (value) => value + 1,
  text: (value) => `${value}x`,
  list: (items) => items,
  every: 1,
};
const UNCHANGED = { number: (value: number) => value, text: (value: string) => value };
const STYLES: Style[] = [
  GENTLE,
  { ...GENTLE, every: 2 },
  { ...GENTLE, number: (value) => -1_000_003.5 - value, text: () => "" },
  { ...GENTLE, number: (value) => 1_000_003.5 + value },
  { ...GENTLE, ...UNCHANGED, list: (items) => items.slice(1) },
  { ...GENTLE, ...UNCHANGED, list: (items) => [...items, ...items].reverse() },
];

function distorted(value: unknown, style: Style): unknown {
  if (liveOf(value)) return 0;
  const inner = (item: unknown): unknown => distorted(item, style);
  const entries = (pairs: Iterable<[unknown, unknown]>): [string, unknown][] =>
    Array.from(pairs, ([key, item]) => [key as string, inner(item)]);
  switch (kindOf(value)) {
    case "number":
      return Number.isNaN(value) ? 0 : style.number(value as number);
    case "bigint":
      return BigInt(Math.round(style.number(0))) + (value as bigint);
    case "string":
      return style.text(value as string);
    case "boolean":
      return !value;
    case "word":
      return new Word(`not ${String(value)}`);
    case "array":
      return style.list(Array.from(value as unknown[], inner));
    case "Set":
      return new Set(style.list(Array.from(value as Set<unknown>, inner)));
    case "Map":
      return new Map(style.list(entries(value as Map<unknown, unknown>)));
    case "object":
      return Object.fromEntries(entries(Object.entries(value as object)));
    default:
      return 0;
  }
}

function distortion(style: Style): Distortion {
  let replies = 0;
  return (ask, output, isTally) => {
    if (++replies % style.every !== 0) return ask();
    try {
      const { value, args } = ask();
      output.printed = style.text(output.printed);
      const rows = (): unknown =>
        (value as unknown[][]).map(([result, count]) => [distorted(result, style), count]);
      return { value: isTally ? rows() : distorted(value, style), args: distorted(args, style) };
    } catch (error) {
      if (error instanceof StudentFault && error.event.kind === "threw")
        return { value: undefined, args: undefined };
      throw error;
    }
  };
}

export async function findIdleChecks(
  assignment: LoadedAssignment,
  seed: number,
): Promise<string[]> {
  const bundle = (await assignment.solution())!;
  const seeds = { public: seed, hidden: seed };
  const run: GradingRun = {
    assignment,
    seeds,
    sources: assignment.pack.solution!,
    solution: await assignment.enterSolution(),
    players: new Map(),
  };
  const liars = STYLES.map((style, index) =>
    assignment.enter(`liar ${index}`, bundle, distortion(style)),
  );
  // Rules and strength tiers judge no single answer, so wrong answers say nothing about them.
  const judging = assignment.grader.checks.filter(({ check }) => check.kind === "calls");
  async function isIdle(named: (typeof judging)[number]): Promise<boolean> {
    for (const liar of liars) {
      const { failure, graderFault } = await judgeUnconfirmed(named, liar, run);
      if (failure || graderFault !== undefined) return false;
    }
    return true;
  }
  const idle: string[] = [];
  for (const named of judging) if (await isIdle(named)) idle.push(named.id);
  return idle;
}
