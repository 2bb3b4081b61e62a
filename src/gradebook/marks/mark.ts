import type { StudentResult } from "../../base/results.js";
import { sumPoints } from "../../base/text/points.js";
import type { Outline } from "../../grading/assignment/types.js";
import type { Rules } from "../course/rules.js";
import type { Decisions, Mark } from "../types.js";
import type { Doubt } from "./doubt-kinds.js";
import type { Charge, Worth } from "./penalty.js";

/** The lines of a mark that are added up. */
export type Addends = Pick<Mark, "parts" | "rubric">;

/** Each part after its weight or override, and each rubric item on which the markers agree. */
export function addendsOf(
  outline: Outline,
  result: StudentResult,
  decisions: Decisions,
  rules: Rules,
  isWorkUnknown = false,
): Addends {
  const parts = outline.parts
    .map((part) => markPart(outline, part, result, decisions, rules))
    .map((part) => (isWorkUnknown && !part.overridden ? { ...part, points: null } : part));
  const rubric = rules.rubric.map(({ id, title, points: maxPoints }) => {
    const opinions = opinionsOn(decisions, id);
    const [points = null, rival] = new Set(opinions.map((one) => one.points));
    // 4 out of 5 says nothing sure once the item is out of 10.
    const isOnScale = !points || opinions.every(({ outOf = maxPoints }) => outOf === maxPoints);
    const usable = points !== null && rival === undefined && points <= maxPoints && isOnScale;
    return { id, title, points: usable ? points : null, maxPoints };
  });
  return { parts, rubric };
}

/** Work that `isEmpty` can earn no more than it has, since there is nothing in it to mark. */
export function worthOf({ parts, rubric }: Addends, isEmpty: boolean): Worth {
  const lines = [...parts, ...rubric];
  const earned = sumPoints(lines.map(({ points }) => points ?? 0));
  return {
    earned,
    atBest: isEmpty ? earned : sumPoints(lines.map((line) => line.points ?? line.maxPoints)),
    outOf: sumPoints(lines.map(({ maxPoints }) => maxPoints)),
  };
}

/** The lines, less lateness, plus the bonus. An override replaces that, and a doubt withholds it. */
export function settleMark(
  lines: Addends,
  charge: Charge,
  bonus: number,
  decisions: Decisions,
  doubts: readonly Doubt[],
): Mark {
  const { earned, outOf } = worthOf(lines, false);
  let status: Mark["status"] = decisions.excused ? "excused" : "final";
  if (doubts.length > 0) {
    const awaitsRubric = doubts.every(({ kind }) => ["unmarked", "rubric-conflict"].includes(kind));
    status = awaitsRubric ? "unmarked" : "incomplete";
  }
  const total = decisions.mark?.value ?? sumPoints([earned, -charge.latePenalty, bonus]);
  return {
    status,
    final: status === "final" ? total : null,
    soFar: status === "final" || status === "unmarked" ? total : null,
    outOf,
    ...lines,
    comment: [...new Set(decisions.comments.flatMap((text) => text.split("\n")))].join("\n"),
    ...charge,
    bonus,
    overridden: decisions.mark !== undefined,
  };
}

export function opinionsOn(decisions: Decisions, item: string): Decisions["rubric"] {
  return decisions.rubric.filter((opinion) => opinion.item === item);
}

export function pointsOfPart(outline: Outline, part: string): number {
  return sumPoints(outline.checks.filter((one) => one.part === part).map((one) => one.points));
}

function markPart(
  outline: Outline,
  part: string,
  result: StudentResult,
  decisions: Decisions,
  rules: Rules,
): Mark["parts"][number] {
  const possible = pointsOfPart(outline, part);
  const maxPoints = rules.weights.get(part) ?? possible;
  const override = decisions.parts.find((one) => one.part === part);
  if (override) {
    // An override keeps its share of the part when the part's worth changes, as the checks do.
    const { value, outOf } = override;
    const points = outOf ? sumPoints([(value * maxPoints) / outOf]) : value;
    return { part, points: points <= maxPoints ? points : null, maxPoints, overridden: true };
  }

  const checks = result.checks.filter((one) => one.part === part && one.status !== "grader-error");
  const isWhole = checks.length === outline.checks.filter((one) => one.part === part).length;
  const faultHasNoPlace =
    result.status === "grader-error" && result.checks.every((one) => one.status !== "grader-error");
  // An archive that cannot be opened says nothing of the work in it, so it is no zero.
  if (!isWhole || faultHasNoPlace || result.status === "unreadable") {
    return { part, points: null, maxPoints, overridden: false };
  }
  const share = possible === 0 ? 0 : sumPoints(checks.map(({ points }) => points)) / possible;
  return { part, points: sumPoints([share * maxPoints]), maxPoints, overridden: false };
}
