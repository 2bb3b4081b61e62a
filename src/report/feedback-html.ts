import { h } from "preact";
import type { CheckOutline } from "../assignment/types.js";
import type { ShownComment } from "../gradebook/marking/types.js";
import type { MarkTerms } from "../gradebook/terms.js";
import type { Mark } from "../gradebook/types.js";
import type { StudentResult } from "../grading/types.js";
import { label } from "../intake/people/person.js";
import type { Sources } from "../intake/types.js";
import { redact } from "./redact.js";
import { partFiles } from "./student/part-files.js";
import { StudentView } from "./student/student-view.js";
import type { ShownStudent } from "./student/types.js";
import { renderStaticPage } from "./ui/static-page.js";

export interface Feedback {
  /** The assignment's title. */
  title: string;
  /** The assignment's checks, which say what file each is about. */
  outline?: CheckOutline[];
  student: StudentResult;
  sources?: Sources;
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
  const { mark, terms, comments } = feedback;
  const shown: ShownStudent = {
    result: redact(student, { reveal }),
    files: sources?.files ?? {},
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
