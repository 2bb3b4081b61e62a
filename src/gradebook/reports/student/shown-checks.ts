import { groupBy } from "../../../base/group-by.js";
import { hasWork } from "../../../base/has-work.js";
import { sumPoints } from "../../../base/text/points.js";
import { fraction } from "../../wording.js";
import { accountOf, type ShownCheck, type ShownResult } from "./redact.js";

/** The checks by part. Work that is missing or unreadable has none to show. */
export function partsOf({ status, checks }: ShownResult): [string, ShownCheck[]][] {
  return hasWork({ status }) ? [...groupBy(checks, ({ part }) => part)] : [];
}

export function scoreOf(checks: readonly ShownCheck[]): string {
  if (checks.some(({ status }) => status === "grader-error")) return "no score";
  const sum = (field: "points" | "maxPoints"): number => sumPoints(checks.map((one) => one[field]));
  return fraction(sum("points"), sum("maxPoints"));
}

/** A fault that keeps several checks from running, such as a syntax error, is shown at the first. */
export function withoutRepeats(result: ShownResult): ShownResult {
  const firsts = new Map<string, ShownCheck>();
  const checks = result.checks.map((check): ShownCheck => {
    if (check.sealed || check.loadFault === undefined) return check;
    const first = firsts.get(check.loadFault);
    if (!first) firsts.set(check.loadFault, check);
    if (!first) return check;
    const name = first.part === check.part ? first.title : `${first.part}: ${first.title}`;
    const message = `It fails for the same reason as "${name}".`;
    return { ...check, failure: undefined, message, isRepeat: true };
  });
  return { ...result, checks };
}

export function isRepeat(check: ShownCheck): boolean {
  return !check.sealed && check.isRepeat === true;
}

/** Checks that could not run one after another, for one reason, give it once. */
export function freshAccount(checks: readonly ShownCheck[], index: number): string {
  const account = accountOf(checks[index]!);
  const isAlike = (other?: ShownCheck): boolean =>
    !!other && (other.status === "skipped" || isRepeat(other)) && accountOf(other) === account;
  if (!isAlike(checks[index])) return account;
  if (isAlike(checks[index - 1])) return "";
  let more = 0;
  while (isAlike(checks[index + more + 1])) more++;
  if (more === 0) return account;
  return `${account} The same goes for the next ${more === 1 ? "check" : `${more} checks`}.`;
}
