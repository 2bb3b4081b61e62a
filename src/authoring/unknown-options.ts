// A grader is compiled without type checking, so an unknown option would be ignored without a word.

/** An object's option names. Written against its type, so that the two cannot drift apart. */
export type OptionNames<Options> = Record<keyof Options, true>;

export interface UnknownOption {
  name: string;
  message: string;
  /** Its stack says where the grader gave the option. */
  origin: Error;
}

let noted: (UnknownOption & { isExcused?(): boolean })[] = [];

/** The letters to add, drop or change, to make one name into the other. */
function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (const letter of from) {
    const above = row;
    row = [above[0]! + 1];
    for (let at = 0; at < to.length; at++) {
      row.push(Math.min(row[at]! + 1, above[at + 1]! + 1, above[at]! + Number(letter !== to[at])));
    }
  }
  return row.at(-1)!;
}

/** A name that is near to none is no misspelling, and a guess at it would mislead. */
function alternativesTo(name: string, known: string[]): string {
  const remoteness = (other: string): number =>
    distance(name.toLowerCase(), other.toLowerCase()) / Math.max(name.length, other.length);
  const nearest = known.toSorted((a, b) => remoteness(a) - remoteness(b))[0]!;
  return remoteness(nearest) <= 1 / 3
    ? `The nearest that it takes is "${nearest}".`
    : `It takes ${known.join(", ")}.`;
}

/**
 * Notes each of `options` that `known` lacks. `owner` begins the warning, as in `The game`.
 * `isExcused` is asked once the whole grader has run.
 */
export function noteUnknownOptions(
  owner: string,
  options: unknown,
  known: Record<string, true>,
  isExcused?: (name: string) => boolean,
): void {
  if (typeof options !== "object" || options === null) return;
  for (const name of Object.keys(options).filter((each) => !Object.hasOwn(known, each))) {
    const advice = /^(is)?(visib|hid|secret|private)/i.test(name)
      ? " A check is hidden only by being in hidden.ts."
      : "";
    const message =
      `${owner} has the unknown option "${name}", which is ignored. ` +
      `${alternativesTo(name, Object.keys(known))}${advice}`;
    noted.push({ name, message, origin: new Error(), isExcused: () => isExcused?.(name) ?? false });
  }
}

/** Those noted since this was last asked. */
export function takeUnknownOptions(): UnknownOption[] {
  const taken = noted;
  noted = [];
  return taken.filter(({ isExcused }) => !isExcused?.());
}
