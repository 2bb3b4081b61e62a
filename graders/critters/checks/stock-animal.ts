import {
  apartFrom,
  exportedClass,
  type CallRule,
  type Check,
  type CheckOptions,
  type ClassSubject,
  type SequenceOptions,
} from "gradebox";
import type { Animal, Rgb } from "../adapters/animals.js";
import { FORGIVING_COLORS } from "../world/setup.js";
import { keepsOwnWalk, showArguments, type Arguments, type Hiker, type OwnWalk } from "./hikes.js";
import {
  BY_NAME,
  color,
  opponents,
  RENUMBERED,
  showInfo,
  surroundings,
  type Leniency,
} from "./vocabulary.js";

type AnimalClass<Args extends Arguments> = new (...args: Args) => Animal;
type Rule<Args extends Arguments, Method extends keyof Animal> = CallRule<
  AnimalClass<Args>,
  Animal[Method],
  undefined
>;

const OTHERS = ["fight", "getColor", "toString"] as const;
type Other = (typeof OTHERS)[number];

/** One row of the handout's table of animals. */
export interface Species<Args extends Arguments> {
  name: string;
  create: SequenceOptions<AnimalClass<Args>>["create"];
  /** Arguments for a check that makes just one critter. */
  example: Args;
  character: string;
  color(...args: Args): Rgb;
  fights: Rule<Args, "fight"> & { title: string };
  walks: Rule<Args, "getMove"> & { title: string; hint: string; points: number };
  /** Enough calls to go through the whole walk twice. */
  length: number;
  /** How to compare a random walk with the one that it makes while another critter draws too. */
  inCompany?: Pick<OwnWalk, "moves" | "gist">;
}

const leniency = (lost: { getColor: boolean }): Leniency => (lost.getColor ? FORGIVING_COLORS : {});

export interface StockChecks {
  looks: Check;
  color: Check;
  fights: Check;
  walks: Check;
  ownState: Check;
  undisturbed: Check;
  usesNames: Check;
}

export interface StockAnimal {
  checks: StockChecks;
  hiker: ClassSubject<Hiker>;
  /** For a check of anything but the colour: `as` keeps a colour that cannot be made out of its way. */
  apartFromColor(make: (as: Leniency) => Check): Check;
  /** Every rule at once, on several objects, for a hidden check. */
  allAtOnce(): Check;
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

  const hasColor = animal.sequences("has the right colour", {
    ...alone,
    points: 1,
    calls: { getColor },
    length: 12,
  });
  const apartFromColor: StockAnimal["apartFromColor"] = (make) =>
    apartFrom({ getColor: hasColor }, (lost) => make(leniency(lost)));
  const single = (title: string, options: CheckOptions, calls: object, count: number): Check =>
    apartFromColor((as) =>
      animal.with(as).sequences(title, { ...alone, ...options, calls, length: count }),
    );
  const looks = single(`is shown as ${species.character}`, { points: 1 }, { toString }, 12);
  const fights = single(fightTitle, { points: 2 }, { fight }, 24);
  const walks = single(walkTitle, { points: walkPoints, hint: walkHint }, { getMove }, length);

  // Each check below goes without the methods that failed alone. A wrong walk cannot be left out,
  // so there the critter is held to the walk that it makes when nothing is in its way.
  const basics = { toString: looks, getColor: hasColor, fight: fights, walks };
  type Lost = Record<keyof typeof basics, boolean> & { undisturbed?: boolean };
  const others = (lost: Lost): Other[] =>
    lost.undisturbed ? [] : OTHERS.filter((method) => !lost[method]);
  const rules = { fight, getColor, toString };
  const everything = (lost: Lost): Omit<SequenceOptions<AnimalClass<Args>>, "points"> => ({
    ...alone,
    calls: { getMove, ...Object.fromEntries(others(lost).map((each) => [each, rules[each]])) },
    length: 3 * length,
  });
  const hiker = exportedClass<Hiker>(name, name, {
    through: "animals.hiking",
    showArguments: { new: showArguments },
  });
  const ownWalk = (lost: Lost): OwnWalk => ({
    hiker: hiker.with(leniency(lost)),
    args: species.example,
    moves: length,
  });
  const mixed = (lost: Lost): typeof animal => animal.with(leniency(lost));

  const undisturbed = apartFrom(basics, (lost) => {
    const title = "keeps walking and fighting apart";
    const hint =
      "Only getMove may move the walk on, and only fight the attacks. Count them in separate fields.";
    const options = { points: 2, after: [walks], hint };
    return lost.walks
      ? keepsOwnWalk(title, options, { ...ownWalk(lost), amid: others(lost) })
      : mixed(lost).sequences(title, { ...everything(lost), ...options });
  });
  const ownState = apartFrom({ ...basics, undisturbed }, (lost) => {
    const title = `keeps each ${name}'s state to itself`;
    const hint = `Each ${name} needs fields of its own. A static field, or a variable outside the class, is shared by all.`;
    const options = { points: 2, after: [walks], hint };
    return lost.walks
      ? keepsOwnWalk(title, options, { ...ownWalk(lost), ...species.inCompany, amid: ["company"] })
      : mixed(lost).sequences(title, { ...everything(lost), ...options, objects: 3 });
  });
  const usesNames = apartFrom({ ...basics, undisturbed }, (lost) => {
    const title = "works when the constants have other values";
    const options = { points: 1, after: [walks], hint: BY_NAME };
    if (lost.walks) return keepsOwnWalk(title, options, { ...ownWalk(lost), as: RENUMBERED });
    const attacks = others(lost).includes("fight") && { fight: { ...fight, weight: 3 } };
    return mixed(lost)
      .with(RENUMBERED)
      .sequences(title, {
        ...alone,
        ...options,
        calls: { getMove, ...attacks },
        length: length + 16,
      });
  });
  return {
    checks: { color: hasColor, looks, fights, walks, undisturbed, ownState, usesNames },
    hiker,
    apartFromColor,
    allAtOnce: () =>
      apartFrom({ ...basics, undisturbed }, (lost) =>
        mixed(lost).sequences("follows every rule in a crowd", {
          ...everything(lost),
          objects: 2,
          points: 1,
          after: [walks, ownState],
        }),
      ),
  };
}
