import type { Outline } from "../assignment/types.js";
import type { StudentResult } from "../grading/types.js";
import { sumPoints } from "../text/points.js";
import { chargeLateness } from "./penalty.js";
import type { Rules } from "./rules.js";
import type { Decisions, Mark } from "./types.js";

/** Weights, then the rubric, then lateness, then the bonus. An override replaces the outcome. */
export function computeMark(
  outline: Outline,
  result: StudentResult,
  decisions: Decisions,
  rules: Rules,
  isInDoubt = false,
): Mark {
  const parts = outline.parts
    .map((part) => markPart(outline, part, result, decisions, rules))
    .map((part) => (isInDoubt && !part.overridden ? { ...part, points: null } : part));
  const rubric = rules.rubric.map(({ id, title, points: maxPoints }) => {
    const [points = null, rival] = new Set(opinionsOn(decisions, id).map((one) => one.points));
    const usable = points !== null && rival === undefined && points <= maxPoints;
    return { id, title, points: usable ? points : null, maxPoints };
  });
  const lines = [...parts, ...rubric];
  const outOf = sumPoints(lines.map(({ maxPoints }) => maxPoints));
  const earned = sumPoints(lines.map(({ points }) => points ?? 0));
  const isEmpty = result.status === "missing" && !isInDoubt;
  const atBest = isEmpty ? earned : sumPoints(lines.map((line) => line.points ?? line.maxPoints));
  const lateness = chargeLateness(result.id, { earned, atBest, outOf }, decisions, rules);
  const bonus = rules.bonus.get(result.id) ?? 0;

  const lacks = ({ points, maxPoints }: (typeof lines)[number]): boolean =>
    points === null && maxPoints > 0;
  let status: Mark["status"] = "final";
  // There is nothing to mark where nothing was handed in.
  if (rubric.some(lacks) && result.status !== "missing") status = "unmarked";
  if (parts.some(lacks)) status = "incomplete";
  if (decisions.mark) status = "final";
  if (decisions.conflicts.length > 0) status = "incomplete";
  if (decisions.excused) status = "excused";

  const total = decisions.mark?.value ?? sumPoints([earned, -lateness.latePenalty, bonus]);
  return {
    status,
    final: status === "final" ? total : null,
    soFar: status === "final" || status === "unmarked" ? total : null,
    outOf,
    parts,
    rubric,
    comment: [...new Set(decisions.comments.flatMap((text) => text.split("\n")))].join("\n"),
    ...lateness,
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
  if (override) return { part, points: override.value, maxPoints, overridden: true };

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
