// The one way by which anything of a mark reaches a student.
import { UserError } from "../base/errors.js";
import { hashOf } from "../base/hash.js";
import type { Sources } from "../base/sources.js";
import { shorten } from "../base/text/shorten.js";
import { shownComments } from "../gradebook/comments/shown.js";
import { ungroup } from "../gradebook/folder/regroup.js";
import { termsOf } from "../gradebook/marks/explanation.js";
import { placeOf } from "../gradebook/reports/student/comments-text.js";
import { shownStudent } from "../gradebook/reports/student/feedback-html.js";
import type { ShownStudent } from "../gradebook/reports/student/student-view.js";
import { Refusal } from "../marking/server/guards.js";
import { isReleasedTo } from "./course/standing.js";
import type { LookRequest } from "./folder/request-store.js";
import type { Visit } from "./web/access.js";

const LONGEST_QUOTE = 200;

/** Something that a student can ask about. Only `key` and `about` are for them to see. */
export interface Subject extends Pick<LookRequest, "about" | "hiddenTitle"> {
  key: string;
}

export interface ReleasedMark {
  shown: ShownStudent;
  subjects: Subject[];
  sources?: Sources;
}

/** Refuses until the release. After it, a mark that is withheld or behind the work is undefined. */
export async function releasedMark(visit: Visit): Promise<ReleasedMark | undefined> {
  const { site, assignment, member } = visit;
  if (!isReleasedTo(assignment, member.id))
    throw new Refusal(404, `Your mark for ${assignment.name} has not been released.`);
  const desk = await assignment.desk.current().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    site.onNote(`No mark of ${assignment.name} can be shown. ${error.message}`);
  });
  const entry = desk?.book.entries.find(({ student }) => student.id === member.id);
  if (!desk || !entry || !["final", "excused"].includes(entry.mark.status)) return undefined;
  const { book } = desk;
  const latest = assignment.attemptsOf(member.id).at(-1);
  if (latest && !ungroup(book.stored).some(({ submittedAt }) => submittedAt === latest.at))
    return undefined;

  const { outline, starter } = book.stored;
  const [sources, comments] = [desk.sourcesOf(member.id), shownComments(entry)];
  const shown = shownStudent({
    ...{ title: outline.title, outline: outline.checks, starter, sources, comments },
    ...{ student: entry.result, mark: entry.mark, terms: termsOf(book, entry) },
  });
  const subjects: Omit<Subject, "key">[] = [
    ...comments.map((comment) => ({
      about: `Comment (${placeOf(comment)}): ${shorten(comment.text, LONGEST_QUOTE)}`,
    })),
    ...shown.result.checks.flatMap(({ part, title, status }, index) => {
      const real = entry.result.checks[index]!.title;
      const hiddenTitle = real === title ? undefined : real;
      return status === "passed" ? [] : { about: `Check (${part}): ${title}`, hiddenTitle };
    }),
    { about: "The mark as a whole" },
  ];
  return { shown, sources, subjects: subjects.map((one) => ({ ...one, key: hashOf(one.about) })) };
}
