import { label } from "../intake/people/person.js";
import type { ShownComment } from "../gradebook/marking/types.js";
import type { Mark } from "../gradebook/types.js";
import type { StudentResult } from "../grading/types.js";
import { readAsset } from "../installation.js";
import type { Sources } from "../intake/types.js";
import { renderPage } from "../text/html.js";
import { redact } from "./redact.js";
import { studentView } from "./student-view.js";

export interface Feedback {
  /** The assignment's title. */
  title: string;
  student: StudentResult;
  sources?: Sources;
  /** A sentence for the top of the page. */
  note?: string;
  mark?: Mark;
  comments?: ShownComment[];
  /** Shows the details of hidden checks too. */
  reveal?: boolean;
}

let styles: string[] | undefined;

/** One student's feedback as a page with no script. It ships in kits, so its imports stay light. */
export function renderFeedbackHtml(feedback: Feedback): string {
  const { title, student, sources, note, mark, reveal = false } = feedback;
  const result = redact(student, { reveal });
  styles ??= [readAsset("base.css"), readAsset("student-view.css")];
  return renderPage({
    title: `${title}: ${label(result)}`,
    body: studentView({
      title,
      result,
      files: sources?.files ?? {},
      mark,
      notes: note ? [note] : [],
    }),
    styles,
  });
}
