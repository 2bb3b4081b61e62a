import { join } from "node:path";
import { renderDataPage } from "../../../ui/data-page.js";
import { naturalOrder } from "../../../ui/search.js";
import type { Book } from "../../book-types.js";
import { pathFrom } from "../../folder/class-file.js";
import type { TermResults } from "../../term/types.js";

export interface TermPageData extends TermResults {
  /** The address of each assignment's class page, in the order of the assignments. */
  pages: string[];
  /** Their deadlines, each as its own course's time zone shows it. */
  deadlines: string[];
  /** What late work costs in each, in words. */
  lateRules: string[];
}

/** `folder` is where the page will lie, and `books` are by the assignments' names. */
export function renderTermPage(
  results: TermResults,
  folder: string,
  books: ReadonlyMap<string, Book>,
): string {
  const pages = results.assignments.map(({ name }) => {
    const path = pathFrom(folder, join(books.get(name)!.folder, "report.html"));
    return path.split("/").map(encodeURIComponent).join("/");
  });
  const deadlines = results.assignments.map(({ name, due }) =>
    due === null ? "no deadline" : books.get(name)!.course.showTime(due),
  );
  const lateRules = results.assignments.map(({ name }) => {
    const { deadline, lateRule } = books.get(name)!.course;
    const grace = deadline?.grace ? `Grace: ${deadline.grace}. ` : "";
    return grace + (lateRule || "It costs nothing.");
  });
  const students = results.students.toSorted((a, b) => naturalOrder(a.id, b.id));
  const data: TermPageData = { ...results, students, pages, deadlines, lateRules };
  const { title } = results;
  return renderDataPage({ title, data, script: "term-page.js", styles: ["term-page.css"] });
}
