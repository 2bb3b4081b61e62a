import { hasWork } from "../../../base/has-work.js";
import { sumPoints } from "../../../base/text/points.js";
import type { Book } from "../../book-types.js";
import { pointsOfPart } from "../../marks/mark.js";
import type { PassRate, Scores } from "./types.js";

/** Over all the checks or, after `--only`, over those that everybody has results for. */
export function classScores({ stored: { outline }, entries }: Book): Scores {
  const graded = entries.flatMap(({ result, unknownWork }) =>
    result.status === "graded" && !unknownWork
      ? [new Map(result.checks.map((one) => [one.id, one]))]
      : [],
  );
  const isAnyWhole = graded.some(({ size }) => size === outline.checks.length);
  const shared = outline.parts.filter((part) =>
    outline.checks.every((one) => one.part !== part || graded.every((own) => own.has(one.id))),
  );
  const parts = isAnyWhole || shared.length === 0 ? outline.parts : shared;
  const counted = outline.checks.filter(({ part }) => parts.includes(part));
  const scores = graded
    .filter((own) => counted.every(({ id }) => own.has(id)))
    .map((own) => sumPoints(counted.map(({ id }) => own.get(id)!.points)));
  return {
    scores,
    maxScore: sumPoints(parts.map((part) => pointsOfPart(outline, part))),
    only: parts.length < outline.parts.length ? parts : undefined,
    partlyGraded: graded.length - scores.length,
  };
}

/** Among the students whose work could be graded. */
export function passRates({ stored: { outline }, entries }: Book): PassRate[] {
  const rates = new Map(
    outline.checks.map(({ id, part, title, hidden }) => [
      id,
      { part, title, hidden, passed: 0, failed: 0, all: 0 },
    ]),
  );
  for (const { result } of entries) {
    if (!hasWork(result)) continue;
    for (const { id, status } of result.checks) {
      const rate = rates.get(id)!;
      if (status !== "grader-error") rate.all++;
      if (status === "passed" || status === "failed") rate[status]++;
    }
  }
  return [...rates.values()];
}
