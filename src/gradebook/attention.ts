import { plural } from "../text/plural.js";
import { formatPoints } from "../text/points.js";
import { opinionsOn } from "./mark.js";
import type { Rules } from "./rules.js";
import type { Attention, BookEntry, StoredClass } from "./types.js";

/** What the results and decisions leave for the instructor to do, most pressing first. */
export function findAttention(
  stored: StoredClass,
  entries: readonly BookEntry[],
  rules: Rules,
): Attention[] {
  const open = entries.filter(({ mark }) => mark.status !== "excused" && !mark.overridden);
  const about = (
    title: string,
    among: readonly BookEntry[],
    describe: (entry: BookEntry) => string | false,
  ): Attention => ({
    title,
    items: among.flatMap((entry) => {
      const text = describe(entry);
      return text === false ? [] : [{ id: entry.student.id, text }];
    }),
  });
  const general = (title: string, texts: string[]): Attention => ({
    title,
    items: texts.map((text) => ({ text })),
  });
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
    about(
      "No graded file was found, so the score is 0",
      open,
      ({ student, result }) =>
        result.status === "missing" && !student.absent && result.notes.join(" "),
    ),
    general("Files that belong to nobody", stored.strays),
    general(
      "No mark until grade runs without --only",
      countByParts(open, ungradedParts, "not graded"),
    ),
    general(
      "Left from an earlier grader or seed, until grade runs without --only",
      countByParts(open, ({ olderParts }) => olderParts, "not regraded"),
    ),
    {
      topic: "rubric",
      ...about(
        "Rubric marks in conflict, unmarked until a file is merged with --replace",
        open,
        rubricConflicts,
      ),
    },
    about("Overridden before the student's files changed", entries, staleOverrides),
    ...rules.attention,
    about(
      rules.hasDueDate
        ? "Marked late with no time, so not penalised until gradebox override --days-late"
        : "Marked late, but not penalised without a due date in a course file",
      rules.hasDueDate ? untimed : undecided,
      ({ student }) => student.markedLate === true && "",
    ),
    general(
      "Lateness could not be judged",
      rules.hasDueDate && untimed.length > 0
        ? [
            `The download has no times for ${plural(untimed.length, "student")}, so none is guessed.`,
          ]
        : [],
    ),
    about("Handed in nothing", open, ({ student }) => student.absent === true && ""),
    {
      topic: "rubric",
      ...general(
        "The rubric is not finished",
        unmarked > 0
          ? [
              `No final mark yet for ${plural(unmarked, "student")}. Mark them with gradebox rubric.`,
            ]
          : [],
      ),
    },
    general("About the download", stored.notes),
  ];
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

function ungradedParts({ result, mark }: BookEntry): string[] {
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

function rubricConflicts({ mark, decisions }: BookEntry): string | false {
  const conflicts = mark.rubric.flatMap(({ id, title, points, maxPoints }) => {
    const opinions = opinionsOn(decisions, id).map((one) => `${one.points} in ${one.file}`);
    const isConflict = points === null && opinions.length > 0;
    return isConflict ? [`${title} (out of ${maxPoints}) is ${opinions.join(" but ")}.`] : [];
  });
  return conflicts.length > 0 && conflicts.join(" ");
}

function staleOverrides({ student, decisions }: BookEntry): string | false {
  const stale = [decisions.mark, decisions.daysLate, ...(decisions.parts ?? [])].flatMap(
    (override) => (override && override.files !== student.files ? [override.reason] : []),
  );
  return stale.length > 0 && `It still stands. The reason was: ${stale.join("; ")}`;
}
