// What a verb does with its options before it uses them.
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { SubjectOptions } from "../../sandbox/host/subject.js";
import type { CheckOptions } from "../judges/check.js";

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
  refuseUnknownOptions(`"${title}"`, options, { ...own, ...CHECK_OPTIONS });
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

/** For verbs whose expectations are worked out for each call, where `example` takes plain values. */
export function requireFunctions(title: string, options: object): void {
  for (const name of EXPECTATIONS) {
    const expectation: unknown = Reflect.get(options, name);
    const isErrorClass = expectation === Error || Object(expectation).prototype instanceof Error;
    if (expectation === undefined || (typeof expectation === "function" && !isErrorClass)) continue;
    throw new Error(`"${title}" needs a function that gives "${name}", as in ${name}: () => ….`);
  }
}
