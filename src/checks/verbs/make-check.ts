import type { Export } from "../../sandbox/host/subject.js";
import type { Check, CheckOptions } from "../judges/check.js";
import { isCheckSet } from "../judges/check-set.js";

export function makeCheck(
  subject: Export,
  title: string,
  options: CheckOptions,
  judge: Check["judge"],
  kind: Check["kind"] = "calls",
): Check {
  const part = subject.options.part ?? subject.name;
  return { ...basicsOf(title, part, options), subject, kind, judge };
}

export function basicsOf(
  title: string,
  usualPart: string,
  options: CheckOptions,
): Omit<Check, "kind" | "judge"> {
  const { points, needs = [], after = [], hint, part = usualPart } = options;
  if (!Number.isFinite(points) || points < 0) {
    throw new Error(`"${title}" needs points: a number, 0 or more.`);
  }
  if (!needs.every((needed) => isCheck(needed) || isCheckSet(needed))) {
    throw new Error(`"${title}" needs something that is not a check, or not defined yet.`);
  }
  if (!Array.isArray(after) || !after.every(isCheck))
    throw new Error(`"${title}" comes after something that is not a check, or not defined yet.`);
  // Loading the grader puts a set's checks in its place.
  return { title, part, points, needs: needs as Check[], after, hint, origin: new Error() };
}

export function isCheck(value: unknown): value is Check {
  return typeof (value as Check | undefined)?.judge === "function";
}
