// Plain words for V8's errors, where the message alone says enough.
import { V8_ERRORS } from "../../base/node/v8-errors.js";

/** Errors that always come of a slip in the language, each with its meaning in plain words. */
const SLIPS: [RegExp, string][] = [
  [V8_ERRORS.constantAssigned, "A `const` cannot be changed. Declare it with `let`."],
  [V8_ERRORS.usedTooEarly, "`$1` is used above the line that declares it."],
  [V8_ERRORS.classWithoutNew, "Write `new $1(…)`."],
  [V8_ERRORS.builtInWithoutNew, "Write `new $1(…)`."],
  [
    V8_ERRORS.extendsNoClass,
    "Only a class can follow `extends`. For an interface, write `implements`.",
  ],
  [V8_ERRORS.superNotCalled, "Call `super(…)` first in the constructor."],
];

export function explainSlip(error: string): string | undefined {
  for (const [pattern, advice] of SLIPS) {
    const found = pattern.exec(error);
    if (found) return advice.replace("$1", () => found[1]!);
  }
  return undefined;
}

/** V8 names the property, and a beginner takes that to be what is missing, and not its owner. */
export function explainNothingThere(error: string): string | undefined {
  const [, value, key] = V8_ERRORS.noObject.exec(error) ?? [];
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
export function explainNotCallable(error: string): string | undefined {
  const [, name, kind] = V8_ERRORS.notCallableAt.exec(error) ?? [];
  if (name === undefined || !/^[\w$.]+$/.test(name)) return undefined;
  if (kind === "constructor") return `\`${name}\` is no class, so it takes no \`new\`.`;
  if (name.includes(".")) return undefined;
  return `Round brackets after \`${name}\` call it, but it is no function. An array takes square ones, and a plain value none.`;
}
