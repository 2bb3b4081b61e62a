// Plain words for the engine's errors, where the message alone says enough.

/** Errors that always come of a slip in the language, each with its meaning in plain words. */
const SLIPS: [RegExp, string][] = [
  [/Assignment to constant variable/, "A `const` cannot be changed. Declare it with `let`."],
  [/Cannot access '(.+)' before initialization/, "`$1` is used above the line that declares it."],
  [/Class constructor (\S+) cannot be invoked without/, "Write `new $1(…)`."],
  [/Constructor (\S+) requires 'new'/, "Write `new $1(…)`."],
  [
    /Class extends value/,
    "Only a class can follow `extends`. For an interface, write `implements`.",
  ],
  [/Must call super constructor/, "Call `super(…)` first in the constructor."],
];

export function explainSlip(reason: string): string | undefined {
  for (const [pattern, advice] of SLIPS) {
    const found = pattern.exec(reason);
    if (found) return advice.replace("$1", () => found[1]!);
  }
  return undefined;
}

/** The engine names the property, and a beginner takes that to be what is missing. */
export function explainNothingThere(reason: string): string | undefined {
  const [, value, key] =
    /Cannot (?:read|set) properties of (undefined|null) \(\w+ '(.*)'\)/.exec(reason) ?? [];
  if (key === undefined) return undefined;
  const access =
    /^[a-z_$][\w$]*$/i.test(key) && !/^(undefined|NaN)$/.test(key) ? `.${key}` : `[${key}]`;
  const causes =
    value === "null"
      ? "Test for null first."
      : "Look for an index outside its array, or a value that was never set.";
  return `What stands before \`${access}\` on this line is ${value}. ${causes}`;
}

/** For a name without a dot before it. */
export function explainNotCallable(reason: string): string | undefined {
  const [, name, kind] = /TypeError: ([\w$.]+) is not a (function|constructor)/.exec(reason) ?? [];
  if (kind === "constructor") return `\`${name}\` is no class, so it takes no \`new\`.`;
  if (name === undefined || name.includes(".")) return undefined;
  return `Round brackets after \`${name}\` call it, but it is no function. An array takes square ones, and a plain value none.`;
}
