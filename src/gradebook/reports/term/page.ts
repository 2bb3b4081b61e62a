import { join } from "node:path";
import { renderDataPage } from "../../../ui/data-page.js";
import { naturalOrder } from "../../../ui/search.js";
import type { Book } from "../../book-types.js";
import { pathFrom } from "../../folder/class-file.js";
import type { TermResults } from "../../term/types.js";

export type ShownAssignment = TermResults["assignments"][number] & {
  /** The address of its class page. */
  page: string;
  /** Its deadline, as its own course's time zone shows it. */
  deadline: string;
  /** What late work costs, in words. */
  lateRule: string;
};

export interface TermPageData extends TermResults {
  assignments: ShownAssignment[];
}

/** `folder` is where the page will lie, and `books` are by the assignments' names. */
export function renderTermPage(
  results: TermResults,
  folder: string,
  books: ReadonlyMap<string, Book>,
): string {
  const assignments = results.assignments.map((assignment): ShownAssignment => {
    const book = books.get(assignment.name)!;
    const { deadline, lateRule, showTime } = book.course;
    const path = pathFrom(folder, join(book.folder, "report.html"));
    const grace = deadline?.grace ? `Grace: ${deadline.grace}. ` : "";
    return {
      ...assignment,
      page: path.split("/").map(encodeURIComponent).join("/"),
      deadline: assignment.due === null ? "no deadline" : showTime(assignment.due),
      lateRule: grace + (lateRule || "It costs nothing."),
    };
  });
  const students = results.students.toSorted((a, b) => naturalOrder(a.id, b.id));
  const data: TermPageData = { ...results, assignments, students };
  const { title } = results;
  return renderDataPage({ title, data, script: "term-page.js", styles: ["term-page.css"] });
}
