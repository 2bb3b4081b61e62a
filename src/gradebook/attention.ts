import { notesAfterGrouping } from "../intake/people/enrol.js";
import { plural } from "../text/plural.js";
import { formatPoints } from "../text/points.js";
import { about, general } from "./attention-lists.js";
import { decisionAttention } from "./decisions/attention.js";
import type { Decision } from "./decisions/types.js";
import { markingAttention } from "./marking/attention.js";
import type { Marking } from "./marking/marking.js";
import type { Rules } from "./rules.js";
import type { Attention, BookEntry, StoredClass } from "./types.js";
import { workAttention } from "./work-attention.js";

/** What the results and decisions leave for the instructor to do, most pressing first. */
export function findAttention(
  stored: StoredClass,
  entries: readonly BookEntry[],
  rules: Rules,
  unattached: readonly Decision[],
  marking: Marking,
): Attention[] {
  const open = entries.filter(({ mark }) => mark.status !== "excused" && !mark.overridden);
  const unmarked = open.filter(({ mark }) => mark.status === "unmarked").length;
  const undecided = open.filter(
    (entry) => !entry.decisions.daysLate && entry.result.status !== "missing",
  );
  const untimed = undecided.filter(({ student }) => student.submittedAt === undefined);

  return [
    about("The grader failed, so there is no score", entries, graderFault),
    about(
      "Could not be read, so there is no mark",
      open,
      ({ result, mark }) =>
        result.status === "unreadable" && mark.status === "incomplete" && result.notes.join(" "),
    ),
    ...(stored.groupAttention ?? []),
    ...inDoubt(open),
    about(
      "No graded file was found, so the score is 0",
      open,
      ({ student, result, doubt }) =>
        result.status === "missing" && !doubt && !student.absent && result.notes.join(" "),
    ),
    ...workAttention(stored, open, rules.showTime),
    general("Files that belong to nobody", stored.strays),
    general(
      "No mark until grade runs without --only",
      countByParts(open, ungradedParts, "not graded"),
    ),
    general(
      "Left from an earlier grader or seed, until grade runs without --only",
      countByParts(open, ({ olderParts }) => olderParts, "not regraded"),
    ),
    ...decisionAttention(entries, open, unattached, rules.showTime),
    ...markingAttention(entries, marking),
    ...rules.attention,
    about(
      rules.hasDueDate
        ? "Marked late with no time, so not penalised until gradebox override --days-late"
        : "Marked late, but not penalised without a due date in a course file",
      rules.hasDueDate ? untimed : undecided,
      ({ student }) => student.markedLate === true && "",
    ),
    unjudged(stored, rules.hasDueDate ? untimed : []),
    about(
      "Handed in nothing",
      open,
      ({ student, doubt }) => !doubt && student.absent === true && "",
    ),
    {
      topic: "rubric",
      ...general(
        "The rubric is not finished",
        unmarked > 0
          ? [
              `No final mark yet for ${plural(unmarked, "student")}. Mark them with gradebox mark or gradebox rubric.`,
            ]
          : [],
      ),
    },
    general(
      "About the download",
      stored.ungrouped ? notesAfterGrouping(stored.notes, stored.students) : stored.notes,
    ),
  ];
}

/** Where others have times, those who have none are named. */
function unjudged({ layout, students }: StoredClass, untimed: readonly BookEntry[]): Attention {
  const areFew = students.some(({ submittedAt }) => submittedAt !== undefined);
  const attention = about("Lateness could not be judged", untimed, () => areFew && "");
  if (untimed.length === 0) return attention;
  const cure = layout === "moodle" ? " Grade with a fresh grading worksheet as --roster." : "";
  const text = `The download has no times for ${plural(untimed.length, "student")}, so none is guessed.`;
  attention.items.unshift({ text: text + cure });
  return attention;
}

/** Absent students share a reason, which is given once, with their names under it. */
function inDoubt(open: readonly BookEntry[]): Attention[] {
  const unsettled = open.filter(({ mark }) => mark.status === "incomplete");
  const shared = unsettled.find(({ student, doubt }) => doubt && !student.doubt)?.doubt;
  const unknown = about(
    "Not in the download, but given no 0 until all work is matched or gradebox override sets it",
    unsettled,
    ({ student, doubt }) => doubt !== undefined && !student.doubt && "",
  );
  if (shared) unknown.items.unshift({ text: shared });
  const title = "No mark, because it is not known what was handed in";
  return [about(title, unsettled, ({ student }) => student.doubt ?? false), unknown];
}

function graderFault({ student, result }: BookEntry): string | false {
  if (result.status !== "grader-error") return false;
  const check = result.checks.find(({ status }) => status === "grader-error");
  const cause = check ? `${check.part}, ${check.title}: ${check.message}` : result.notes.join(" ");
  const { earlierScore } = student;
  const earlier =
    earlierScore === undefined ? "" : ` (earlier score: ${formatPoints(earlierScore)})`;
  return cause.split("\n")[0] + earlier;
}

function ungradedParts({ result, mark, doubt }: BookEntry): string[] {
  if (doubt) return [];
  if (mark.status !== "incomplete" || ["unreadable", "grader-error"].includes(result.status)) {
    return [];
  }
  return mark.parts.filter(({ points }) => points === null).map(({ part }) => part);
}

function countByParts(
  entries: readonly BookEntry[],
  partsOf: (entry: BookEntry) => string[],
  state: string,
): string[] {
  const counts = new Map<string, number>();
  for (const parts of entries.map((entry) => partsOf(entry).join(", ")).filter(Boolean)) {
    counts.set(parts, (counts.get(parts) ?? 0) + 1);
  }
  return [...counts].map(([parts, count]) => `${parts}: ${state} for ${plural(count, "student")}.`);
}
