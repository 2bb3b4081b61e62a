import { h } from "preact";
import type { StudentResult } from "../../../base/results.js";
import type { Sources } from "../../../base/sources.js";
import type { CheckOutline } from "../../../grading/assignment/types.js";
import { label } from "../../../intake/people/person.js";
import { renderStaticPage } from "../../../ui/static-page.js";
import type { ShownComment } from "../../comments/types.js";
import type { MarkTerms } from "../../marks/explanation.js";
import type { Mark } from "../../types.js";
import { partFiles } from "./part-files.js";
import { redact, shownPart } from "./redact.js";
import { shownFiles } from "./shown-files.js";
import { StudentView, type ShownStudent } from "./student-view.js";

export interface Feedback {
  /** The assignment's title. */
  title: string;
  /** The assignment's checks, which say what file each is about. */
  outline?: CheckOutline[];
  student: StudentResult;
  sources?: Sources;
  /** The starter's text by path. A whole project's unchanged files are not shown. */
  starter?: Record<string, string>;
  /** A sentence for the top of the page. */
  note?: string;
  mark?: Mark;
  terms?: MarkTerms;
  comments?: ShownComment[];
  /** Shows the details of hidden checks too. */
  reveal?: boolean;
}

/** The mark and its terms, with each part under the name that the student may see. */
export function shownMark(feedback: Feedback): Pick<Feedback, "mark" | "terms"> {
  const { student, mark, terms, outline = [], reveal = false } = feedback;
  const names = new Map(
    [...student.checks, ...outline].map((one) => [one.part, shownPart(one, reveal)]),
  );
  const renamed = <Line extends { part: string }>(lines: Line[]): Line[] =>
    lines.map((line) => ({ ...line, part: names.get(line.part) ?? line.part }));
  return {
    mark: mark && { ...mark, parts: renamed(mark.parts) },
    terms: terms && { ...terms, checks: renamed(terms.checks) },
  };
}

/** All of the feedback that its student may see. */
export function shownStudent(feedback: Feedback): ShownStudent {
  const { outline = [], student, sources, note, reveal = false } = feedback;
  const { comments, starter } = feedback;
  const result = redact(student, { reveal });
  return {
    result,
    ...shownFiles(sources, starter, result.checks, comments),
    partFiles: partFiles(outline, student, sources),
    notes: note ? [note] : [],
    ...shownMark(feedback),
    comments,
  };
}

/** One student's feedback as a page with no script. It ships in kits, so its imports stay light. */
export function renderFeedbackHtml(feedback: Feedback): string {
  const { title, student } = feedback;
  return renderStaticPage({
    title: `${title}: ${label(student)}`,
    body: h(StudentView, { title, student: shownStudent(feedback) }),
    styles: ["student-view.css"],
  });
}
