import { label } from "../../intake/people/person.js";
import { standing } from "../decisions/history.js";
import type { Decision } from "../decisions/types.js";
import type { Attention, BookEntry } from "../types.js";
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

function staleOverrides({ student, decisions }: BookEntry): string | false {
  const stale = [decisions.mark, ...decisions.parts].flatMap((override) =>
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
