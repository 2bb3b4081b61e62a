import type { Check, CheckOptions } from "../judges/check.js";
import type { Export } from "../sandbox/subject.js";

export function makeCheck(
  subject: Export,
  title: string,
  options: CheckOptions,
  judge: Check["judge"],
  kind: Check["kind"] = "calls",
): Check {
  const { points, needs = [], hint, part } = options;
  if (!Number.isFinite(points) || points < 0) {
    throw new Error(`"${title}" needs points: a number, 0 or more.`);
  }
  if (!needs.every(isCheck)) {
    throw new Error(`"${title}" needs something that is not a check, or not defined yet.`);
  }
  const partName = part ?? subject.options.part ?? subject.name;
  return { title, part: partName, points, needs, hint, subject, kind, origin: new Error(), judge };
}

export function isCheck(value: unknown): value is Check {
  return typeof (value as Check | undefined)?.judge === "function";
}
