import { plural } from "../../base/text/plural.js";
import type { BookEntry } from "../../gradebook/book-types.js";
import { headline } from "../../gradebook/reports/student/mark-lines.js";
import { describeDecisions, describeHistory, staffNotes } from "../../gradebook/wording.js";
import { label } from "../../intake/people/person.js";
import type { Decided, Merged, PersonHistory } from "../commands/decided.js";
import { attentionText, listText } from "./class.js";

function shown({ result, mark }: BookEntry): string {
  return headline(result, mark).figure + (mark.status === "unmarked" ? " so far" : "");
}

export function decidedText({ book, before, after, hasLatePolicy }: Decided): string[] {
  const lacksPolicy = after.decisions.daysLate && after.mark.late && !hasLatePolicy;
  const extension = book.course.deadline?.extensions.get(after.student.id);
  const ownDeadline = after.decisions.daysLate && extension && book.course.showTime(extension);
  const isUnchanged = after.history.length === before.history.length;
  return [
    listText(label(after.student), [
      isUnchanged ? "There was nothing to take back." : `${shown(before)} → ${shown(after)}`,
      ...describeDecisions(after),
      ...(ownDeadline ? [`The days count from their own deadline, ${ownDeadline}.`] : []),
      ...staffNotes(after),
      ...(lacksPolicy ? ["Lateness costs nothing until a course file sets a penalty."] : []),
    ]),
    ...attentionText(book, ["feedback"]),
  ];
}

export function historyText(people: readonly PersonHistory[]): string[] {
  const blocks = people
    .filter(({ history }) => history.length > 0)
    .map((person) => listText(label(person), describeHistory(person.history)));
  return blocks.length > 0 ? blocks : ["Nothing has been decided."];
}

export function mergedText({ before, book, copies }: Merged): string[] {
  const changes = book.entries.flatMap((entry, index) => {
    const [from, to] = [shown(before.entries[index]!), shown(entry)];
    return from === to ? [] : [`${label(entry.student)}: ${from} → ${to}`];
  });
  const lines = copies.map(({ path, taken, isAlone }) => {
    const added = taken.flatMap(({ isCommand, decisions }) => (isCommand ? decisions : [])).length;
    const steps = taken.filter(({ isCommand }) => !isCommand).length;
    const marked = steps > 0 ? `, ${plural(steps, "new step")} from gradebox mark` : "";
    const lacking = ". What was done in gradebox mark is in marking/, which was not beside it.";
    return `${path}: ${plural(added, "new decision")}${marked}${isAlone ? lacking : ""}`;
  });
  return [
    listText("Merged", lines),
    ...(changes.length > 0 ? [listText("Changed", changes)] : []),
    ...attentionText(book, ["rubric", "decisions", "feedback"]),
  ];
}
