import { label } from "../../intake/people/person.js";
import { plural } from "../../text/plural.js";
import { formatPoints } from "../../text/points.js";
import { about, general } from "../attention-lists.js";
import { unreplaced } from "../decisions/history.js";
import type { Attention, BookEntry } from "../types.js";
import type { Marking } from "./marking.js";
import { describeLines } from "./shown.js";
import type { Comment, Rival } from "./types.js";

const QUOTED_CHARACTERS = 60;

/** Comments that disagree, that a resubmission has overtaken, or that cost less than they say. */
export function markingAttention(entries: readonly BookEntry[], marking: Marking): Attention[] {
  const open = entries.filter(({ mark }) => mark.status !== "excused");
  const saved = [...marking.saved.values()].filter(({ rivals }) => rivals.length > 0);
  const lists = [
    general(
      "Saved comments in conflict, until one version is saved in gradebox mark",
      saved.map(({ rivals }) => describeRivals(rivals)),
    ),
    about("Comments in conflict, until one version is saved in gradebox mark", entries, (entry) =>
      eachComment(entry, ({ rivals }) => rivals.length > 0 && describeRivals(rivals)),
    ),
    about(
      "Has a saved comment that is missing, until the copy where it was made is merged",
      entries,
      ({ marking: { comments } }) =>
        comments.some(({ saved }) => saved !== undefined && !marking.saved.has(saved)) && "",
    ),
    about(
      "Comments on code since replaced, which stand until kept, moved or removed in gradebox mark",
      open,
      (entry) => eachComment(entry, (comment) => comment.needsLook && describeAdrift(comment)),
    ),
    about(
      "Points that stand although comments say otherwise, until set again or confirmed as done in gradebox mark",
      open,
      describeOvertaken,
    ),
    about("Comments that cost nothing, as their item has left the rubric", open, (entry) =>
      eachComment(
        entry,
        ({ text, item, deduction }) =>
          !!deduction &&
          entry.mark.rubric.every(({ id }) => id !== item) &&
          `${quote(text)} (${item} -${deduction})`,
      ),
    ),
    general("Comments on people who are not in the class, kept for them", ownerless(marking)),
  ];
  return lists.map((one) => ({ ...one, topic: "rubric" }));
}

function eachComment(
  { marking }: BookEntry,
  describe: (comment: Comment) => string | false,
): string | false {
  return marking.comments.map(describe).filter(Boolean).join("; ") || false;
}

function describeRivals(rivals: readonly Rival[]): string {
  return rivals
    .map(({ by, text, item, deduction, lines, removed, retired }) => {
      if (removed) return `${by} removed it`;
      const details = [
        deduction && `${item} -${deduction}`,
        lines && describeLines(lines),
        retired && "retired",
      ].filter(Boolean);
      return `${by} has "${text}"${details.length > 0 ? ` (${details.join(", ")})` : ""}`;
    })
    .join(", but ");
}

function describeAdrift({ text, earlier, counts, deduction }: Comment): string {
  const cost = counts ? `, still taking off ${formatPoints(deduction!)}` : "";
  return `${quote(text)} (${earlier ? `was at ${describeLines(earlier)}` : "whole work"}${cost})`;
}

function describeOvertaken({ mark, marking }: BookEntry): string | false {
  const lines = marking.items.flatMap(({ overtaken, fromComments, source }, at) => {
    const { title, points } = mark.rubric[at]!;
    if (!overtaken || points === null) return [];
    const from = source === "sheet" ? " from a sheet" : "";
    return `${title} is ${points}${from}, but the comments give ${formatPoints(fromComments)}.`;
  });
  return lines.join(" ") || false;
}

function ownerless({ unattached }: Marking): string[] {
  const counts = new Map<string, number>();
  for (const version of unreplaced(unattached)) {
    if (version.kind !== "comment" || !version.value) continue;
    const who = version.people.map(label).join(" & ");
    counts.set(who, (counts.get(who) ?? 0) + 1);
  }
  return [...counts].map(([who, count]) => `${who}: ${plural(count, "comment")}`).sort();
}

function quote(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  const more = characters.length > QUOTED_CHARACTERS ? "…" : "";
  return `"${characters.slice(0, QUOTED_CHARACTERS).join("")}${more}"`;
}
