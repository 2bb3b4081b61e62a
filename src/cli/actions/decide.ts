import type { BookEntry } from "../../gradebook/types.js";
import { describeDecisions, describeHistory } from "../../gradebook/wording.js";
import { label } from "../../intake/people/person.js";
import { attentionText, listText } from "../../report/class-terminal.js";
import { headline } from "../../report/mark-lines.js";
import { excuse, listHistory, mergeCopies, override } from "../../run/decide.js";
import type { Decided, DecideOptions } from "../../run/decide.js";
import { plural } from "../../text/plural.js";
import { printBlocks, printJson } from "../output.js";

export async function overrideAction(
  folder: string,
  who: string,
  flags: DecideOptions,
): Promise<void> {
  printDecided(await override(folder, who, flags));
}

export async function excuseAction(
  folder: string,
  who: string,
  flags: DecideOptions,
): Promise<void> {
  printDecided(await excuse(folder, who, flags));
}

function shown({ result, mark }: BookEntry): string {
  return headline(result, mark).figure + (mark.status === "unmarked" ? " so far" : "");
}

function printDecided({ book, before, after, hasLatePolicy }: Decided): void {
  const lacksPolicy = after.decisions.daysLate && after.mark.late && !hasLatePolicy;
  printBlocks([
    listText(label(after.student), [
      `${shown(before)} → ${shown(after)}`,
      ...describeDecisions(after),
      ...(after.history.length === before.history.length
        ? ["There was nothing to take back."]
        : []),
      ...(lacksPolicy ? ["Lateness costs nothing until a course file sets a penalty."] : []),
    ]),
    ...attentionText(book, ["feedback"]),
  ]);
}

export async function historyAction(
  folder: string,
  who: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  const people = await listHistory(folder, who);
  if (json) {
    const students = people.map(({ person: { id, name }, history }) => ({ id, name, history }));
    return printJson({ formatVersion: 1, students });
  }
  const blocks = people
    .filter(({ history }) => history.length > 0)
    .map(({ person, history }) => listText(label(person), describeHistory(history)));
  printBlocks(blocks.length > 0 ? blocks : ["Nothing has been decided."]);
}

export async function mergeAction(folder: string, paths: string[]): Promise<void> {
  const { before, book, copies } = await mergeCopies(folder, paths);
  const changes = book.entries.flatMap((entry, index) => {
    const [from, to] = [shown(before.entries[index]!), shown(entry)];
    return from === to ? [] : [`${label(entry.student)}: ${from} → ${to}`];
  });
  const lines = copies.map(({ path, added }) => `${path}: ${plural(added, "new decision")}`);
  printBlocks([
    listText("Merged", lines),
    ...(changes.length > 0 ? [listText("Changed", changes)] : []),
    ...attentionText(book, ["rubric", "decisions", "feedback"]),
  ]);
}
