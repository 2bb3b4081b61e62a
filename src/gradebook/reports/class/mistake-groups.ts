import type { Failure } from "../../../base/failure.js";
import type { CheckResult, StudentResult } from "../../../base/results.js";
import type { Outline } from "../../../grading/assignment/types.js";
import { groupMistakes, type Mistake } from "../../attention/mistakes.js";
import type { ClassData, MistakeGroup } from "./types.js";

const MOST_MISTAKES = 100;
const NUMBER = /\d+(?:[,.]\d+)*/g;

/** Most of a class is meant to fall short of some tier of strength, so tiers are kept apart. */
export function mistakeGroups(
  outline: Outline,
  results: readonly StudentResult[],
): Pick<ClassData, "mistakes" | "otherMistakes" | "unmetTiers"> {
  const games = new Set(outline.checks.filter(({ slow }) => slow).map(({ id }) => id));
  // Code that breaks a rule or throws in the middle of a game has made a real mistake.
  const isUnmetTier = ({ id, failure }: CheckResult): boolean =>
    games.has(id) && failure?.expected !== undefined && !failure.calls && !failure.location;
  const among = (tiers: boolean): Mistake[] =>
    groupMistakes(
      results.map((result) => ({
        ...result,
        checks: result.checks.filter((check) => isUnmetTier(check) === tiers),
      })),
    );
  const mistakes = among(false);
  return {
    mistakes: mistakes.slice(0, MOST_MISTAKES).map(groupOf),
    otherMistakes: Math.max(0, mistakes.length - MOST_MISTAKES),
    unmetTiers: among(true).map(groupOf),
  };
}

function groupOf({ example, ids, failures, also }: Mistake): MistakeGroup {
  const smallest = example.failure ?? { reason: example.message };
  const shared = <Field extends keyof Failure>(field: Field): Failure[Field] | undefined => {
    const text = JSON.stringify(smallest[field]);
    const agree = failures.every((failure) => JSON.stringify(failure[field]) === text);
    return agree ? smallest[field] : undefined;
  };
  const failure: Failure = {
    reason: sharedReason(failures.map(({ reason }) => reason)),
    calls: smallest.calls,
    expected: shared("expected"),
    actual: shared("actual"),
    diff: shared("diff"),
    drawing: shared("drawing"),
    location: shared("location"),
    hint: shared("hint"),
  };
  return {
    part: example.part,
    title: example.title,
    failure,
    callsOf: smallest.calls && !shared("calls") ? ids[failures.indexOf(smallest)] : undefined,
    students: ids.map((id, index) => {
      const { actual, location } = failures[index]!;
      return {
        id,
        actual: failure.actual === undefined ? actual?.slice(0, 200) : undefined,
        place:
          location && !failure.location ? `${location.file}, line ${location.line}` : undefined,
      };
    }),
    also: also.map(({ title }) => title),
  };
}

/** The shortest of a group's reasons, with an ellipsis for each number on which they disagree. */
function sharedReason(reasons: string[]): string {
  const shortest = reasons.reduce((best, each) => (each.length < best.length ? each : best));
  const numbers = reasons.map((reason) => reason.match(NUMBER) ?? []);
  let index = -1;
  return shortest.replace(NUMBER, (number) => {
    index++;
    return numbers.every((own) => own[index] === number) ? number : "…";
  });
}
