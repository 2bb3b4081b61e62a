import { isLoadFault, quotedIn, type Failure } from "../../../base/failure.js";
import type { CheckResult, StudentResult } from "../../../base/results.js";
import { shorten } from "../../../base/text/shorten.js";
import type { Outline } from "../../../grading/assignment/types.js";
import { groupMistakes, sharedReason, type Mistake } from "../../attention/mistakes.js";
import type { ClassData, MistakeGroup } from "./types.js";

const MOST_MISTAKES = 100;
const MOST_QUOTED = 200;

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

function groupOf(mistake: Mistake): MistakeGroup {
  const { example, ids, failures, also, rule } = mistake;
  const smallest = example.failure!;
  const shared = <Field extends keyof Failure>(field: Field): Failure[Field] | undefined => {
    const text = JSON.stringify(smallest[field]);
    const agree = failures.every((failure) => JSON.stringify(failure[field]) === text);
    return agree ? smallest[field] : undefined;
  };
  const failure: Failure = {
    reason: sharedReason(mistake),
    test: shared("test"),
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
    title: rule ?? (isLoadFault(smallest.cause) ? "the code does not load" : example.title),
    failure,
    callsOf: smallest.calls && !shared("calls") ? ids[failures.indexOf(smallest)] : undefined,
    students: ids.map((id, index) => {
      const { actual, cause, location, called, findings } = failures[index]!;
      const gave = actual ?? (shared("reason") === undefined ? quotedIn(cause) : "");
      const line = findings?.[0] ?? (failure.location ? undefined : location);
      const place = line ?? called;
      return {
        id,
        actual: (failure.actual === undefined && shorten(gave, MOST_QUOTED)) || undefined,
        place: place && `${place.file}, line ${place.line}`,
        source: line && shorten(line.source.trim(), MOST_QUOTED),
      };
    }),
    also: also.map(({ title }) => title),
  };
}
