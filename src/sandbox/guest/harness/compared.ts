// The two values of a failed assertion, as text. The script in a runner's jail uses this too.
import type * as Format from "./libraries/format.js";
import type { Problem } from "./protocol.js";
import type { Fields } from "./session.js";

export const MOST_TEXT = 6_000;
const ONE_LINE = 70;

/** The library is loaded only for a value that needs it. */
type LoadFormat = () => typeof Format;

const isPrimitive = (value: unknown): boolean => Object(value) !== value;

export function capped(read: () => unknown): string {
  try {
    return `${read() ?? ""}`.slice(0, MOST_TEXT);
  } catch {
    return "";
  }
}

function written(value: unknown, isBrief: boolean, loadFormat: LoadFormat): string {
  if (typeof value === "string") return isBrief ? JSON.stringify(value) : value;
  if (isPrimitive(value))
    return Object.is(value, -0) ? "-0" : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
  const { format, plugins } = loadFormat();
  const options = {
    printBasicPrototype: false,
    escapeString: false,
    callToJSON: false,
    maxDepth: 12,
    maxWidth: 200,
  };
  const text = format(value, {
    ...options,
    plugins: [plugins.AsymmetricMatcher, plugins.DOMElement],
  });
  return isBrief ? text.replace(/,\n *(?=[\]}])/g, " ").replace(/\n */g, " ") : text;
}

/** What the assertion compared, where two values say it better than its message. */
function comparedIn(error: Fields): Fields | undefined {
  const compared = (error.matcherResult ?? error) as Fields;
  const isNegated =
    compared.pass === true ||
    / not |^not|^!=/.test(`${error.operator} ${capped(() => error.message).split("\n")[0]}`);
  const isEmpty = compared.expected === undefined && compared.actual === undefined;
  const isOneSided = /^(doesNot|throws|rejects|fail|ifError)/.test(String(error.operator));
  return isEmpty || isNegated || isOneSided || compared.showDiff === false ? undefined : compared;
}

/** On one line each if both are short, and otherwise in lines that the host can compare. */
export function comparedSides(
  error: Fields,
  loadFormat: LoadFormat,
): Pick<Problem, "expected" | "actual"> {
  const compared = comparedIn(error);
  if (!compared) return {};
  const { expected, actual } = compared;
  const write = (isBrief: boolean): string[] =>
    [expected, actual].map((side) => capped(() => written(side, isBrief, loadFormat)));
  const brief = write(true);
  const areTexts = typeof expected === "string" && typeof actual === "string";
  const isLong = areTexts
    ? expected.includes("\n") && actual.includes("\n")
    : ![expected, actual].some(isPrimitive) && brief.some(({ length }) => length > ONE_LINE);
  const [first, second] = isLong ? write(false) : brief;
  return { expected: first, actual: second };
}
