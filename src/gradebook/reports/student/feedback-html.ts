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
import { redact } from "./redact.js";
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

/** One student's feedback as a page with no script. It ships in kits, so its imports stay light. */
export function renderFeedbackHtml(feedback: Feedback): string {
  const { title, outline = [], student, sources, note, reveal = false } = feedback;
  const { mark, terms, comments, starter } = feedback;
  const result = redact(student, { reveal });
  const shown: ShownStudent = {
    result,
    ...shownFiles(sources, starter, result.checks, comments),
    partFiles: partFiles(outline, student, sources),
    notes: note ? [note] : [],
    ...{ mark, terms, comments },
  };
  return renderStaticPage({
    title: `${title}: ${label(student)}`,
    body: h(StudentView, { title, student: shown }),
    styles: ["student-view.css"],
  });
}
