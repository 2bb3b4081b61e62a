// Checks that ask for a whole walk at a time.
import { deriveSeed, show } from "gradebox";
import type { Check, CheckOptions, ClassSubject, Entrant, Trial } from "gradebox";
import type { hiking, Interruption, Rgb, Start } from "../adapters/animals.js";
import { color, COMPASS, type Leniency } from "./vocabulary.js";

export type Arguments = (number | Rgb)[];
export type Hiker = ReturnType<typeof hiking>;

/** Odd and even in each coordinate, on each edge, and in a world with odd sides. */
const STARTS: Start[] = [
  { x: 31, y: 24, width: 60, height: 50 },
  { x: 14, y: 37, width: 60, height: 50 },
  { x: 0, y: 0, width: 60, height: 50 },
  { x: 59, y: 49, width: 60, height: 50 },
  { x: 3, y: 1, width: 9, height: 7 },
];

export function showArguments(...args: Arguments): string {
  return args.map((each) => (Array.isArray(each) ? color(each) : show(each))).join(", ");
}

/** The moves of one new critter. They are asked for in stretches, so that slow code has time. */
export function hike(trial: Trial<Hiker>, args: Arguments, moves: number): string[] {
  const hiker = new trial.subject(...args);
  const walked: string[] = [];
  while (walked.length < moves)
    walked.push(...hiker.walk(Math.min(250, moves - walked.length)).split(","));
  return walked;
}

export function failAtMove(
  trial: Trial<Hiker>,
  name: string,
  args: Arguments,
  wrong: { move: number; expected: string; actual: string; start?: Start },
): never {
  const { move, expected, actual, start } = wrong;
  const critter = name.toLowerCase();
  const place =
    start &&
    `// Starting at (${start.x}, ${start.y}) in a world ${start.width} wide and ${start.height} high`;
  const calls = [
    ...(place ? [place] : []),
    `const ${critter} = new ${name}(${showArguments(...args)})`,
    ...(move > 0 ? [`${critter}.getMove(info)  // ${move} times`] : []),
    `${critter}.getMove(info)`,
  ];
  return trial.fail({ reason: `Move ${move + 1} is wrong.`, calls, expected, actual });
}

interface FixedWalker {
  hiker: ClassSubject<Hiker>;
  checks: Record<"walks" | "ownState", Check>;
  apartFromColor(make: (as: Leniency) => Check): Check;
}

/** For a critter whose whole walk is fixed. */
export function keepsRoute(
  { hiker, checks, apartFromColor }: FixedWalker,
  args: Arguments,
  route: unknown[],
): Record<"wholeGame" | "anywhere", Check> {
  function expectRoute(trial: Trial<Hiker>, moves: string[], start?: Start): void {
    moves.forEach((actual, move) => {
      const expected = String(route[move % route.length]);
      if (actual !== expected)
        failAtMove(trial, hiker.name, args, { move, expected, actual, start });
    });
  }
  const wholeGame = apartFromColor((as) =>
    hiker.with(as).scenario("keeps to its route for a whole game", {
      points: 1,
      after: [checks.walks],
      run: (trial) => expectRoute(trial, hike(trial, args, 1000)),
    }),
  );
  const anywhere = apartFromColor((as) =>
    hiker.with(as).scenario("walks the same route from any cell", {
      points: 1,
      after: [checks.walks, checks.ownState],
      hint: "The route depends on how many moves it has made, never on its position. Count the moves in a field.",
      run(trial) {
        for (const start of STARTS)
          expectRoute(trial, new trial.subject(...args).walk(20, start).split(","), start);
      },
    }),
  );
  return { wholeGame, anywhere };
}

export interface OwnWalk {
  hiker: ClassSubject<Hiker>;
  args: Arguments;
  moves: number;
  amid?: Interruption[];
  /** Other options for the second walk. */
  as?: Parameters<ClassSubject<Hiker>["with"]>[0];
  /** What must stay the same, if not every move. */
  gist?(moves: string[]): string;
}

/** For a critter whose walk is wrong: it must at least make the same walk in other circumstances. */
export function keepsOwnWalk(title: string, options: CheckOptions, walk: OwnWalk): Check {
  const { hiker, args, moves, amid = [], as = {}, gist = String } = walk;
  function walkOf(
    student: Entrant,
    seed: number,
    subject = hiker,
    others: Interruption[] = [],
  ): string[] {
    const sandbox = student.open(subject, { seed: deriveSeed(seed, "guest") });
    const walked = new sandbox.subject(...args).walkAmid(moves, others);
    sandbox.audit();
    sandbox.close();
    return String(walked).split(",");
  }
  return hiker.referee(title, {
    ...options,
    run(student, seed) {
      const usual = walkOf(student, seed);
      const sides = COMPASS.filter((side) => usual.includes(String(side)));
      if (sides.length < 2) throw student.fault("It has no walk yet that could be upset.");
      const [expected, actual] = [
        gist(usual),
        gist(walkOf(student, seed, hiker.with<Hiker>(as), amid)),
      ];
      if (actual !== expected)
        throw student.fault({ reason: "Its walk changed.", expected, actual });
    },
  });
}
