import { label } from "../../intake/people/person.js";
import type { ShowTime } from "../../text/time.js";
import { about, general } from "../attention-lists.js";
import { opinionsOn } from "../mark.js";
import type { Attention, BookEntry } from "../types.js";
import { describeRuling, describeSigned } from "../wording.js";
import { standing } from "./history.js";
import type { Decision } from "./types.js";

/** Decisions that disagree, that have been overtaken, or that apply to nobody. */
export function decisionAttention(
  entries: readonly BookEntry[],
  open: readonly BookEntry[],
  unattached: readonly Decision[],
  showTime: ShowTime,
): Attention[] {
  const rubric = [
    about(
      "Rubric marks in conflict, unmarked until a file is merged with --replace or points are set in gradebox mark",
      open,
      rubricConflicts,
    ),
    about(
      "Rubric marks for files since replaced, which stand until merged again with --replace or confirmed as done in gradebox mark",
      open,
      staleMarks,
    ),
  ];
  const decisions = [
    about(
      "Decisions in conflict, so no mark until gradebox override or excuse settles them",
      entries,
      ({ decisions: { conflicts } }) =>
        conflicts.length > 0 &&
        conflicts
          .map((rivals) => rivals.map((one) => describeSigned(one, showTime)).join(", but "))
          .join(". "),
    ),
    about("Overridden before the student's files changed", entries, staleOverrides),
    general(
      "Decisions about people who are not in the class, kept for them",
      ownerless(unattached),
    ),
  ];
  return [
    ...rubric.map((one): Attention => ({ ...one, topic: "rubric" })),
    ...decisions.map((one): Attention => ({ ...one, topic: "decisions" })),
  ];
}

function rubricConflicts({ mark, decisions }: BookEntry): string | false {
  const conflicts = mark.rubric.flatMap(({ id, title, points, maxPoints }) => {
    const opinions = [
      ...new Set(opinionsOn(decisions, id).map((one) => `${one.points} in ${one.source}`)),
    ];
    const isConflict = points === null && opinions.length > 0;
    return isConflict ? [`${title} (out of ${maxPoints}) is ${opinions.join(" but ")}.`] : [];
  });
  return conflicts.length > 0 && conflicts.join(" ");
}

function staleMarks({ student, mark, decisions }: BookEntry): string | false {
  const stale = mark.rubric.filter(
    ({ id, points }) =>
      points !== null &&
      opinionsOn(decisions, id).every(({ files = student.files }) => files !== student.files),
  );
  return stale.length > 0 && stale.map(({ title, points }) => `${title} ${points}`).join(", ");
}

function staleOverrides({ student, decisions }: BookEntry): string | false {
  const stale = [decisions.mark, decisions.daysLate, ...decisions.parts].flatMap((override) =>
    override?.files !== undefined && override.files !== student.files ? [override.reason] : [],
  );
  return stale.length > 0 && `It still stands. The reason was: ${stale.join("; ")}`;
}

function ownerless(unattached: readonly Decision[]): string[] {
  const lines = new Map<string, string[]>();
  for (const decision of standing(unattached).filter(({ value }) => value !== null)) {
    const who = label(decision.person);
    lines.set(who, [...(lines.get(who) ?? []), describeRuling(decision)]);
  }
  return [...lines].map(([who, rulings]) => `${who}: ${rulings.join("; ")}`);
}
