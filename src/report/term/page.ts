import type { TermResults } from "../../gradebook/term/types.js";
import { renderDataPage } from "../ui/data-page.js";

export interface TermPageData extends TermResults {
  /** The address of each assignment's class page, in the order of the assignments. */
  pages: string[];
}

/** `paths` lead from the page to the class pages, by the assignments' names. */
export function renderTermPage(results: TermResults, paths: ReadonlyMap<string, string>): string {
  const pages = results.assignments.map(({ name }) =>
    paths.get(name)!.split("/").map(encodeURIComponent).join("/"),
  );
  const data: TermPageData = { ...results, pages };
  const { title } = results;
  return renderDataPage({ title, data, script: "term-page.js", styles: ["term-page.css"] });
}
