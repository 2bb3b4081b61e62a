// A grader is compiled without type checking, so an unknown option would be ignored without a word.
import { editDistance } from "./text/edit-distance.js";

/** An object's option names. Written against its type, so that the two cannot drift apart. */
export type OptionNames<Options> = Record<keyof Options, true>;

export class UnknownOptionError extends Error {
  constructor(
    owner: string,
    readonly option: string,
    cure: string,
  ) {
    super(`${owner} has the unknown option "${option}". ${cure}`);
  }
}

function cureFor(name: string, known: string[]): string {
  if (/^(is)?(visib|hid|secret|private)/i.test(name))
    return "Remove it. To hide a check, move the check to hidden.ts.";
  const remoteness = (other: string): number =>
    editDistance(name.toLowerCase(), other.toLowerCase()) / Math.max(name.length, other.length);
  const nearest = known.toSorted((a, b) => remoteness(a) - remoteness(b))[0]!;
  // A name that is near to none is no misspelling, and a guess at it would mislead.
  return remoteness(nearest) <= 1 / 3
    ? `Did you mean "${nearest}"?`
    : `Remove it, or use one of: ${known.join(", ")}.`;
}

/** Throws at the first of `options` that `known` lacks. `owner` begins the message, as in `The game`. */
export function refuseUnknownOptions(
  owner: string,
  options: unknown,
  known: Record<string, true>,
): void {
  if (options === undefined || options === null) return;
  if (typeof options !== "object")
    throw new Error(`${owner} needs an object, with any of: ${Object.keys(known).join(", ")}.`);
  const name = Object.keys(options).find((each) => !Object.hasOwn(known, each));
  if (name !== undefined)
    throw new UnknownOptionError(owner, name, cureFor(name, Object.keys(known)));
}
