// What a verb does with its options before it uses them.
import type { CheckOptions } from "../judges/check.js";
import type { SubjectOptions } from "../sandbox/subject.js";
import { noteUnknownOptions, type OptionNames } from "./unknown-options.js";

export const SUBJECT_OPTIONS: OptionNames<SubjectOptions> = {
  part: true,
  through: true,
  constants: true,
  providedThrough: true,
  leansOn: true,
};
const CHECK_OPTIONS: OptionNames<CheckOptions> = {
  points: true,
  needs: true,
  after: true,
  hint: true,
  part: true,
};

/** The names of a verb's options, beyond those that every check takes. */
export type VerbOptions<Options> = OptionNames<Omit<Options, keyof CheckOptions>>;

/** Every verb begins with this, and so states the options that it takes. */
export function checkOptions(title: string, options: object, own: Record<string, true>): void {
  // Passed over, this would put a check that is meant to be secret into the students' kit.
  if ("hidden" in options) throw new Error(`To hide "${title}", move it to hidden.ts.`);
  const known = { ...own, ...CHECK_OPTIONS };
  refuseMisspeltOptions(title, options, known);
  noteUnknownOptions(`"${title}"`, options, known);
}

export function requireChoice(
  title: string,
  name: string,
  value: unknown,
  choices: string[],
): void {
  if (value === undefined || choices.includes(value as string)) return;
  const listed = choices.map((choice) => `"${choice}"`).join(" or ");
  throw new Error(`"${title}" needs "${name}" to be ${listed}, not ${JSON.stringify(value)}.`);
}

export const EXPECTATIONS = ["returns", "throws", "prints", "leaves", "holds"] as const;

/** A slip in one of these stops the grader. The list is closed, so a grader that loads keeps loading. */
const GUARDED = [
  ...EXPECTATIONS,
  ...["points", "needs", "hint", "part", "args", "cases", "tolerance", "given", "runs", "examples"],
  ...["create", "model", "calls", "objects", "length", "weight", "isProperty", "updates"],
  ...["run", "fresh", "odds", "within", "outcome", "falseAlarm", "draw"],
  ...["games", "range", "atLeast", "atMost", "maxGames", "describe"],
];

/** Two names that share one of these differ by a letter added, dropped, changed or moved. */
function nearForms(name: string): string[] {
  const lower = name.toLowerCase();
  return [lower, ...Array.from(lower, (_, at) => lower.slice(0, at) + lower.slice(at + 1))];
}

const MEANT = new Map(GUARDED.flatMap((name) => nearForms(name).map((form) => [form, name])));

export function refuseMisspeltOptions(
  title: string,
  options: object,
  known: Record<string, true>,
): void {
  for (const name of Object.keys(options)) {
    if (Object.hasOwn(known, name) || GUARDED.includes(name)) continue;
    const form = nearForms(name).find((each) => MEANT.has(each));
    if (!form) continue;
    throw new Error(`"${title}" has "${name}", which is no option. Is it "${MEANT.get(form)}"?`);
  }
}

/** For verbs whose expectations are worked out for each call, where `example` takes plain values. */
export function requireFunctions(title: string, options: object): void {
  for (const name of EXPECTATIONS) {
    const expectation: unknown = Reflect.get(options, name);
    const isErrorClass = expectation === Error || Object(expectation).prototype instanceof Error;
    if (expectation === undefined || (typeof expectation === "function" && !isErrorClass)) continue;
    throw new Error(`"${title}" needs a function that gives "${name}", as in ${name}: () => ….`);
  }
}
