import { countEach } from "../../base/count-each.js";
import { plural } from "../../base/text/plural.js";
import { label } from "../../intake/people/person.js";
import type { BookEntry } from "../book-types.js";
import { describeLines } from "../comments/shown.js";
import type { Comment, Rival } from "../comments/types.js";
import { unreplaced } from "../decisions/history.js";
import type { Marking } from "../decisions/marking.js";
import type { Attention } from "../types.js";
import { about, general } from "./lists.js";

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
      "Comments on code since replaced, which stand until kept, moved or removed in gradebox mark",
      open,
      (entry) => eachComment(entry, (one) => one.needsLook && !one.counts && describeAdrift(one)),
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

export function describeAdrift({ text, earlier }: Comment): string {
  return `${quote(text)} was on ${earlier ? describeLines(earlier) : "the whole of the earlier work"}.`;
}

function ownerless({ unattached }: Marking): string[] {
  const owners = unreplaced(unattached).flatMap((version) =>
    version.kind === "comment" && version.value ? version.people.map(label).join(" & ") : [],
  );
  return [...countEach(owners)].map(([who, count]) => `${who}: ${plural(count, "comment")}`).sort();
}

function quote(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  const more = characters.length > QUOTED_CHARACTERS ? "…" : "";
  return `"${characters.slice(0, QUOTED_CHARACTERS).join("")}${more}"`;
}
