import { groupBy } from "../../base/group-by.js";
import { label } from "../../intake/people/person.js";
import type { BookEntry } from "../book-types.js";
import { standing } from "../decisions/history.js";
import type { Decision } from "../decisions/types.js";
import type { Attention } from "../types.js";
import { describeRuling } from "../wording.js";
import { about, general } from "./lists.js";

/** Decisions that have been overtaken, or that apply to nobody. */
export function decisionAttention(
  entries: readonly BookEntry[],
  unattached: readonly Decision[],
): Attention[] {
  return [
    about("Overridden before the student's files changed", entries, staleOverrides),
    general(
      "Decisions about people who are not in the class, kept for them",
      ownerless(unattached),
    ),
  ].map((one) => ({ ...one, topic: "decisions" }));
}

function staleOverrides({ student, decisions, doubts }: BookEntry): string | false {
  if (doubts.some(({ kind }) => kind === "outdated-override")) return false;
  const stale = [decisions.mark, ...decisions.parts].flatMap((override) =>
    override?.files !== undefined && override.files !== student.files ? [override.reason] : [],
  );
  return stale.length > 0 && `It still stands. The reason was: ${stale.join("; ")}`;
}

function ownerless(unattached: readonly Decision[]): string[] {
  const held = standing(unattached).filter(({ value }) => value !== null);
  return [...groupBy(held, ({ person }) => label(person))].map(
    ([who, decisions]) => `${who}: ${decisions.map(describeRuling).join("; ")}`,
  );
}
