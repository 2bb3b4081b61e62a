import {
  exportedClass,
  show,
  type CallRule,
  type Check,
  type ClassSubject,
  type SequenceOptions,
  type Trial,
} from "gradebox";
import type { Animal, hiking, Rgb } from "../adapters/animals.js";
import { BY_NAME, color, opponents, RENUMBERED, showInfo, surroundings } from "./vocabulary.js";

type Arguments = (number | Rgb)[];
type AnimalClass<Args extends Arguments> = new (...args: Args) => Animal;
type Rule<Args extends Arguments, Method extends keyof Animal> = CallRule<
  AnimalClass<Args>,
  Animal[Method],
  undefined
>;
export type Hiker = ReturnType<typeof hiking>;

/** One row of the handout's table of animals. */
export interface Species<Args extends Arguments> {
  name: string;
  create: SequenceOptions<AnimalClass<Args>>["create"];
  character: string;
  color(...args: Args): Rgb;
  fights: Rule<Args, "fight"> & { title: string };
  walks: Rule<Args, "getMove"> & { title: string; hint: string; points: number };
  /** Enough calls to go through the whole walk twice. */
  length: number;
}

export interface StockChecks {
  looks: Check;
  fights: Check;
  walks: Check;
  ownState: Check;
  undisturbed: Check;
  usesNames: Check;
}

export interface StockAnimal {
  checks: StockChecks;
  hiker: ClassSubject<Hiker>;
  /** Every rule at once, on several objects, for a hidden check. */
  allAtOnce(points: number): Check;
}

function showArguments(...args: Arguments): string {
  return args.map((each) => (Array.isArray(each) ? color(each) : show(each))).join(", ");
}

/** The checks that Bear, Lion and Tiger have in common. */
export function stockAnimal<Args extends Arguments>(species: Species<Args>): StockAnimal {
  const { name, create, length } = species;
  const animal = exportedClass<AnimalClass<Args>>(name, name, {
    through: "animals.inWords",
    showArguments: { new: showArguments, getMove: showInfo },
  });
  const { title: walkTitle, points: walkPoints, hint: walkHint, ...walkRule } = species.walks;
  const { title: fightTitle, ...fightRule } = species.fights;
  const getMove: Rule<Args, "getMove"> = { given: [surroundings], weight: 5, ...walkRule };
  const fight: Rule<Args, "fight"> = { given: [opponents], ...fightRule };
  const getColor: Rule<Args, "getColor"> = {
    returns: ({ createdWith }) => color(species.color(...createdWith)),
  };
  const toString: Rule<Args, "toString"> = { returns: () => species.character };
  // One object in all, so that state shared between objects costs points only where it is checked.
  const alone = { create, objects: 1, runs: 1 };

  const looks = animal.sequences(`is shown as ${species.character}, in the right colour`, {
    ...alone,
    points: 2,
    calls: { getColor, toString },
    length: 24,
  });
  const fights = animal.sequences(fightTitle, {
    ...alone,
    points: 2,
    calls: { fight },
    length: 24,
  });
  const walks = animal.sequences(walkTitle, {
    ...alone,
    points: walkPoints,
    hint: walkHint,
    calls: { getMove },
    length,
  });
  const everything = {
    ...alone,
    calls: { getMove, fight, getColor, toString },
    length: 3 * length,
  };
  const undisturbed = animal.sequences("keeps walking and fighting apart", {
    ...everything,
    points: 2,
    needs: [walks, fights],
    hint: "Only getMove may move the walk on, and only fight the attacks. Count them in separate fields.",
  });
  const ownState = animal.sequences(`keeps each ${name}'s state to itself`, {
    ...everything,
    objects: 3,
    points: 2,
    needs: [undisturbed],
    hint: `Each ${name} needs fields of its own. A static field, or a variable outside the class, is shared by all.`,
  });
  const usesNames = animal
    .with(RENUMBERED)
    .sequences("works when the constants have other values", {
      ...alone,
      calls: { getMove, fight: { ...fight, weight: 3 } },
      length: length + 16,
      points: 1,
      needs: [undisturbed],
      hint: BY_NAME,
    });
  return {
    checks: { looks, fights, walks, undisturbed, ownState, usesNames },
    hiker: exportedClass<Hiker>(name, name, {
      through: "animals.hiking",
      showArguments: { new: showArguments },
    }),
    allAtOnce: (points) =>
      animal.sequences("follows every rule in a crowd", {
        ...everything,
        objects: 2,
        length: 3 * length,
        points,
        needs: [ownState],
      }),
  };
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
  move: number,
  expected: string,
  actual: string,
): never {
  const critter = name.toLowerCase();
  const earlier = move > 0 ? [`${critter}.getMove(info)  // ${move} times`] : [];
  const calls = [
    `const ${critter} = new ${name}(${showArguments(...args)})`,
    ...earlier,
    `${critter}.getMove(info)`,
  ];
  return trial.fail({ reason: `Move ${move + 1} is wrong.`, calls, expected, actual });
}

/** For a critter whose whole walk is fixed. */
export function keepsRoute(
  name: string,
  { hiker, checks }: StockAnimal,
  args: Arguments,
  route: unknown[],
  points: number,
): Check {
  return hiker.scenario("keeps to its route for a whole game", {
    points,
    needs: [checks.walks],
    run(trial) {
      hike(trial, args, 1000).forEach((actual, move) => {
        const expected = String(route[move % route.length]);
        if (actual !== expected) failAtMove(trial, name, args, move, expected, actual);
      });
    },
  });
}
