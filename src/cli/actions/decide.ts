import { withExcuse, withOverride, type OverrideRequest } from "../../gradebook/decisions.js";
import { label, requireStudent } from "../../gradebook/find-student.js";
import type { BookEntry, Decisions } from "../../gradebook/types.js";
import { describeDecisions } from "../../gradebook/wording.js";
import { attentionText, listText } from "../../report/class-terminal.js";
import { headline } from "../../report/mark-lines.js";
import { publishDecisions, withGradedFolder } from "../../run/folder.js";
import { printBlocks } from "../output.js";

export function overrideAction(
  folder: string,
  who: string,
  request: OverrideRequest,
): Promise<void> {
  return decide(folder, who, (entry) => withOverride(entry, request));
}

export function excuseAction(folder: string, who: string, request: OverrideRequest): Promise<void> {
  return decide(folder, who, (entry) => withExcuse(entry, request));
}

function decide(
  folder: string,
  who: string,
  change: (entry: BookEntry) => Decisions,
): Promise<void> {
  return withGradedFolder(folder, undefined, (book, sources) => {
    const student = requireStudent(book.stored.students, who);
    const index = book.stored.students.indexOf(student);
    const before = book.entries[index]!;
    sources.decisions.set(student.id, change(before));
    const published = publishDecisions(sources);

    const after = published.entries[index]!;
    const shown = ({ result, mark }: BookEntry): string =>
      headline(result, mark).figure + (mark.status === "unmarked" ? " so far" : "");
    const lacksPolicy = after.decisions.daysLate && after.mark.late && !sources.rules.late;
    printBlocks([
      listText(label(student), [
        `${shown(before)} → ${shown(after)}`,
        ...describeDecisions(after),
        ...(lacksPolicy ? ["Lateness costs nothing until a course file sets a penalty."] : []),
      ]),
      ...attentionText(published, ["feedback"]),
    ]);
  });
}
