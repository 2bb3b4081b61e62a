import { jsonScript, markup } from "../../../base/text/html.js";
import { formatPoints } from "../../../base/text/points.js";
import { label } from "../../../intake/people/person.js";
import { renderDataPage } from "../../../ui/data-page.js";
import type { Book } from "../../book-types.js";
import type { Records } from "../../folder/records.js";
import type { MarkChange } from "../../folder/stored-class.js";
import { describeRules } from "../../marks/explanation.js";
import type { Mark } from "../../types.js";
import { describeChange } from "../../wording.js";
import { detailsOf, plainPasses } from "./details.js";
import { classScores, passRates } from "./figures.js";
import { mistakeGroups } from "./mistake-groups.js";
import { inNaturalOrder, studentRow } from "./rows.js";
import type { ClassData } from "./types.js";

const DETAILS_GO_HERE = markup`<!-- students -->`;

/** The instructor's page. It holds hidden checks and everybody's work, so it is not for students. */
export function renderClassPage(book: Book, records: Records): Buffer {
  const { outline, changes } = book.stored;
  const entries = inNaturalOrder(book.entries);
  const first = entries[0];
  const marks = new Map(entries.map(({ student, mark }) => [student.id, mark]));
  const data: ClassData = {
    title: outline.title,
    rules: describeRules(book),
    parts: first?.mark.parts.map(({ part, maxPoints }) => ({ part, maxPoints })) ?? [],
    maxScore: first?.result.maxScore ?? 0,
    outOf: first?.mark.outOf ?? 0,
    rows: entries.map((entry) => studentRow(book, entry)),
    attention: book.attention,
    changes: changes.map((one) => ({
      id: one.id,
      label: label(one),
      text: describeSince(one, marks.get(one.id)),
    })),
    scores: classScores(book),
    rates: passRates(book),
    ...mistakeGroups(
      outline,
      entries.map(({ result }) => result),
    ),
    passes: plainPasses(book),
  };
  const page = renderDataPage({
    title: `${outline.title}: class report`,
    data,
    extra: DETAILS_GO_HERE,
    script: "class-page.js",
    styles: ["student-view.css", "class-page.css"],
  });
  const details = detailsOf(book, records);
  const scripts = entries.map((entry, index) =>
    Buffer.from(jsonScript(`student-${index}`, details(entry)).markup),
  );
  // Joined as bytes: as one string, a large class's details would be copied several times over.
  const [before, after] = page.split(DETAILS_GO_HERE.markup).map((text) => Buffer.from(text));
  return Buffer.concat([before!, ...scripts, after!]);
}

/** A regrade's change, after the present mark if a decision or a rule has changed that since. */
function describeSince(change: MarkChange, mark: Mark | undefined): string {
  if (!mark || mark.soFar === change.to) return describeChange(change);
  const figure = mark.soFar === null ? "without a mark" : formatPoints(mark.soFar, mark.outOf);
  const now = mark.status === "excused" ? "excused" : figure;
  const how = mark.overridden && mark.soFar !== null ? "by an override" : "after a later change";
  return `Now ${now}, ${how}. At the regrade: ${describeChange(change)}`;
}
