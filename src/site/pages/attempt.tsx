import type { Sources } from "../../base/sources.js";
import { partFiles } from "../../gradebook/reports/student/part-files.js";
import { redact } from "../../gradebook/reports/student/redact.js";
import { shownFiles } from "../../gradebook/reports/student/shown-files.js";
import { StudentView, type ShownStudent } from "../../gradebook/reports/student/student-view.js";
import { selectChecks } from "../../grading/submission/select.js";
import type { SiteAttempt } from "../../intake/layouts/site.js";
import type { Assignment } from "../assignment.js";
import { latenessOf } from "../course/standing.js";
import { LadderLink } from "../ladder/routes.js";
import { assignmentPath, type PublicFeedback } from "../protocol.js";
import type { Site } from "../types.js";
import type { Visit } from "../web/access.js";
import { page } from "./frame.js";

export function attemptPath({ name }: Assignment, { at }: SiteAttempt): string {
  return `${assignmentPath(name)}/attempts/${Date.parse(at)}`;
}

export function nameOf(site: Site, id: string): string {
  return site.settings.current.students.get(id)?.name ?? id;
}

export function receiptText({ site, assignment, attempt, member }: Omit<Visit, "context">): string {
  const time = assignment.settings.rules.showTime(attempt.at);
  const late = latenessOf(assignment, member.role === "staff" ? attempt.by : member.id, attempt.at);
  return `Attempt ${attempt.number} at ${assignment.name} was received from ${nameOf(site, attempt.by)} at ${time}${late ? `, ${late}` : ""}.`;
}

export function attemptPage(
  visit: Visit,
  { student, isFinished }: PublicFeedback,
  sources: Sources | undefined,
): Response {
  const { assignment, attempt, member } = visit;
  const { outline, starter } = assignment.pack;
  const path = attemptPath(assignment, attempt);
  const latest = assignment.attemptsOf(attempt.by).at(-1)!;
  const result = student && redact(student, { reveal: false });
  const shown: ShownStudent | undefined = result && {
    result,
    ...shownFiles(sources, starter, result.checks),
    partFiles: partFiles(selectChecks(outline, { publicOnly: true }), student, sources),
    notes: [],
  };
  const title = `${outline.title}. These are the public checks, and not your mark.`;
  return page(
    visit,
    `${assignment.name}, attempt ${attempt.number}`,
    <>
      <p class="notice good">{receiptText(visit)}</p>
      <p class="toolbar links">
        {member.role === "student" && (
          <a href={assignmentPath(assignment.name)}>Back to {assignment.name}</a>
        )}
        <a href={`${path}/download`}>Download this attempt</a>
        <LadderLink assignment={assignment} />
        {latest !== attempt && (
          <a href={attemptPath(assignment, latest)}>Open the latest, attempt {latest.number}</a>
        )}
      </p>
      {!isFinished && (
        <p class="notice" role="status" data-awaits={`${path}/feedback${student ? "" : "?first"}`}>
          {student
            ? "The games are still being played."
            : "The checks are running. Code that runs for long, as in an endless loop, waits its turn."}{" "}
          Your work is stored, so you may leave. <a href={path}>Look again</a>
        </p>
      )}
      {shown && <StudentView title={title} student={shown} />}
    </>,
  );
}
