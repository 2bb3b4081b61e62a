// The built-ins that a loop may call and still be shown to be stuck. None draws, waits or reads the clock.
const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

export const CONSTANTS = words("undefined NaN Infinity");

/** These never throw on plain data, so what they are given matters only if their result does. */
export const TOTAL_FUNCTIONS =
  /^(Math\.(?!random$)\w+|(Number\.)?(isNaN|isFinite|parseInt|parseFloat)|Number(\.isInteger)?|String(\.fromCharCode)?|Boolean|Array\.isArray)$/;
export const OTHER_FUNCTIONS = /^Object\.(keys|values|entries)$/;
export const PRINTERS = /^console\.(log|info|debug|warn|error)$/;

/** Methods that add to their object, and that take any argument. */
export const FILLING_METHODS = words("push unshift add set");
/** Methods that only read, and that take any argument. */
export const TOTAL_METHODS = words("at charAt charCodeAt");
export const CHANGING_METHODS = words("pop shift splice reverse sort fill delete clear");
export const READING_METHODS = words(
  "includes indexOf lastIndexOf slice concat join has get split substring substr startsWith endsWith " +
    "toUpperCase toLowerCase trim trimStart trimEnd repeat padStart padEnd toString toFixed test " +
    "replace replaceAll map filter reduce forEach some every find findIndex",
);

/** Which argument a method calls, if that is a function. */
export function callbackIndex(method: string): number | undefined {
  if (method.startsWith("replace")) return 1;
  return /^(map|filter|reduce|forEach|some|every|find|findIndex|sort)$/.test(method)
    ? 0
    : undefined;
}
