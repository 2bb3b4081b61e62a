// The one list of what can stand between a student and a final mark. A mark's status follows from
// it, so the terminal, the pages, grades.csv, a term and every filled gradebook agree.
import type { Hold } from "../../base/results.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";
import type { Concern } from "../../intake/types.js";
import { describeAdrift } from "../attention/comments.js";
import type { BookSources, BookEntry } from "../book-types.js";
import { marksOn } from "../comments/points.js";
import type { Allowance } from "../course/rules.js";
import type { Override } from "../types.js";
import { describeSigned, fraction } from "../wording.js";
import { DOUBT_KINDS, type Doubt, type DoubtKind } from "./doubt-kinds.js";
import { opinionsOn, worthOf, type Addends } from "./mark.js";
import type { Charge, Timing } from "./penalty.js";
import { WITHHOLDING_CONCERNS } from "./work-doubts.js";

/** An entry before its mark is settled. */
export interface UnsettledEntry extends Omit<BookEntry, "doubts" | "mark">, Addends, Charge {
  outOf: number;
  /** Why the lateness is unsure, where that changes the penalty. */
  timeProblem?: Timing["problem"];
  allowance?: Allowance;
  isAnyUngraded: boolean;
}

/** The detail of a doubt, `true` for one that needs none, or anything false for no doubt. */
type Finder = (facts: UnsettledEntry, sources: BookSources) => string | boolean | undefined;

/** No time zone is further behind UTC. */
const LAST_ZONE = "-12:00";

const FINDERS: Record<DoubtKind, Finder> = {
  "lost-decisions": (_, { lostLogs = [] }) =>
    lostLogs.length > 0 && `These files are gone or cut short: ${lostLogs.join(", ")}.`,
  "grader-error": (facts) =>
    facts.result.status === "grader-error" && lacksParts(facts) && graderFault(facts),
  unreadable: (facts) =>
    facts.result.status === "unreadable" &&
    lacksParts(facts) &&
    (facts.result.notes.join(" ") || true),
  "unknown-work": (facts) => lacksParts(facts) && facts.unknownWork,
  forged: heldFor("forged", " "),
  "unknown-package": heldFor("unknown-package", ", "),
  "needs-runner": heldFor("needs-runner", ", "),
  "edited-provided": failsBeside(WITHHOLDING_CONCERNS["edited-provided"], ", "),
  "unsure-files": failsBeside(WITHHOLDING_CONCERNS["unsure-files"], " "),
  "partly-graded": ungradedParts,
  "waiting-attempt": ({ student }, { waiting }) => waiting?.has(student.id),
  "not-due": (facts, sources) => isEmpty(facts) && runningDeadline(facts, sources),
  "roster-changed": (facts, { retimed, rules }) =>
    retimed?.has(facts.student.id) && (isEmpty(facts) || (rules.late && !facts.decisions.daysLate)),
  "ungraded-attempt": ({ isAnyUngraded }) => isAnyUngraded,
  time: unknownTime,
  "moodle-deadline": (facts, sources) =>
    facts.timeProblem?.kind === "moodle-deadline" ||
    (isEmpty(facts) &&
      facts.student.isNotOverdue &&
      sources.rules.deadlines?.trustsMoodle &&
      !runningDeadline(facts, sources) &&
      "Moodle does not call their work overdue."),
  "stray-extension": (facts, { rules }) =>
    dependsOnDeadline(facts) &&
    !facts.decisions.daysLate &&
    rules.deadlines?.strayExtension(facts.student.id),
  "late-days": (facts) => !isEmpty(facts) && dependsOnDeadline(facts) && facts.allowance?.doubt,
  "no-standings": (facts, { rules: { standings } }) =>
    standings?.exists === false && !isEmpty(facts) && `${standings.path} does not exist.`,
  "decision-conflict": ({ decisions }, { rules }) =>
    decisions.conflicts
      .map(
        (rivals) => `${rivals.map((one) => describeSigned(one, rules.showTime)).join(", but ")}.`,
      )
      .join(" "),
  "outdated-override": outdatedOverrides,
  "rubric-conflict": (facts, sources) => !lacksComment(facts, sources) && rubricConflicts(facts),
  "lost-comment": lacksComment,
  "another-look": needsAnotherLook,
  // There is nothing to mark where nothing was handed in.
  unmarked: ({ result, rubric, decisions }) =>
    result.status !== "missing" &&
    rubric.some((item) => lacks(item) && opinionsOn(decisions, item.id).length === 0),
};

/** An override of the whole mark answers every doubt but these. */
const BESIDE_OVERRIDE: DoubtKind[] = ["lost-decisions", "decision-conflict", "outdated-override"];

export function findDoubts(facts: UnsettledEntry, sources: BookSources): Doubt[] {
  if (facts.decisions.excused) return [];
  const kinds = facts.decisions.mark ? BESIDE_OVERRIDE : (Object.keys(DOUBT_KINDS) as DoubtKind[]);
  return kinds.flatMap((kind) => {
    const found = FINDERS[kind](facts, sources);
    return found ? { kind, detail: found === true ? "" : found } : [];
  });
}

/** A doubt that grading itself has raised. Overrides of every part settle it too. */
function heldFor(kind: Hold["kind"], separator: string): Finder {
  return ({ result, parts }) => {
    const details = (result.holds ?? []).flatMap((hold) => (hold.kind === kind ? hold.detail : []));
    if (details.length === 0 || parts.every(({ overridden }) => overridden)) return false;
    return [...new Set(details)].filter(Boolean).join(separator) || true;
  };
}

/** A project's tests fail, and may do so because of what intake did with the student's files. */
function failsBeside(kinds: Concern["kind"][], separator: string): Finder {
  return ({ student, result, parts }, { stored }) => {
    const isOpen = (part: string): boolean => !parts.find((one) => one.part === part)?.overridden;
    const fails = result.checks.some(({ status, part }) => status === "failed" && isOpen(part));
    const concerns = (student.concerns ?? []).filter(({ kind }) => kinds.includes(kind));
    return stored.outline.isProject && fails && concerns.map(({ text }) => text).join(separator);
  };
}

function lacks({ points, maxPoints }: { points: number | null; maxPoints: number }): boolean {
  return points === null && maxPoints > 0;
}

function lacksParts({ parts }: UnsettledEntry): boolean {
  return parts.some(lacks);
}

function isEmpty({ result, unknownWork }: UnsettledEntry): boolean {
  return result.status === "missing" && !unknownWork;
}

/** Whether more time would change the mark or the late days. */
function dependsOnDeadline(facts: UnsettledEntry): boolean {
  const { student, latest, latePenalty, lateDays } = facts;
  return isEmpty(facts) || latePenalty > 0 || !!lateDays?.used || student !== latest;
}

function unknownTime(facts: UnsettledEntry, { rules }: BookSources): string | false {
  const { student, latest, timeProblem } = facts;
  const own = rules.deadlines?.terms.extensions.get(student.id);
  const sentences = [
    student !== latest && "An earlier late attempt may be their best.",
    timeProblem?.detail,
    own && `Count the days from their own deadline, ${rules.showTime(own)}.`,
  ];
  return timeProblem?.kind === "time" && sentences.filter(Boolean).join(" ");
}

function ungradedParts({ result, parts, unknownWork }: UnsettledEntry): string {
  if (unknownWork || result.status === "unreadable" || result.status === "grader-error") return "";
  const names = parts.flatMap((one) => (lacks(one) && !one.overridden ? one.part : []));
  return names.length > 0 ? `There is no result for ${names.join(", ")}.` : "";
}

export function graderFault({
  student,
  result,
}: Pick<UnsettledEntry, "student" | "result">): string {
  const check = result.checks.find(({ status }) => status === "grader-error");
  const cause = check ? `${check.part}, ${check.title}: ${check.message}` : result.notes.join(" ");
  const { earlierScore } = student;
  const earlier =
    earlierScore === undefined ? "" : ` (earlier score: ${formatPoints(earlierScore)})`;
  return (cause.split("\n")[0] || "It gave no result.") + earlier;
}

/** A download that was read before the deadline does not show that a student handed in nothing. */
function runningDeadline(
  { student, allowance }: UnsettledEntry,
  { stored, rules }: BookSources,
): string {
  const end =
    rules.deadlines?.endOf(student.id, allowance?.available ?? 0) ??
    (student.dueInSystem && student.dueInSystem + LAST_ZONE);
  const readAt = stored.gradedAt ? Date.parse(stored.gradedAt) : Date.now();
  if (!end || Date.parse(end) <= readAt) return "";
  const shown = rules.showTime(rules.deadlines ? end : student.dueInSystem!);
  return `They have until ${shown}${allowance?.available ? ", with their late days" : ""}.`;
}

function outdatedOverrides(facts: UnsettledEntry, { rules }: BookSources): string {
  const { decisions, parts, outOf, student, result } = facts;
  // An override outlasts a resubmission, but must not hold back work that has since got better.
  const isForOtherFiles = ({ files = student.files }: Override): boolean => files !== student.files;
  const OUTDONE = "for files since replaced, and the new ones earn more.";
  if (decisions.mark) {
    const { value, outOf: then = outOf } = decisions.mark;
    const earned = worthOf(facts, false).earned - facts.latePenalty;
    if (isForOtherFiles(decisions.mark) && earned > value) {
      return `The mark was set to ${formatPoints(value)} ${OUTDONE}`;
    }
    const fits = value <= outOf + (rules.bonus.get(student.id) ?? 0) && (then === outOf || !value);
    const set = then === outOf ? formatPoints(value) : fraction(value, then);
    return fits ? "" : `The mark was set to ${set}, and is now out of ${formatPoints(outOf)}.`;
  }
  const lines = decisions.parts.flatMap((override) => {
    const { part, value } = override;
    const now = parts.find((one) => one.part === part);
    if (!now) return `${part} was set to ${value}, and is no longer a part.`;
    const checks = result.checks.filter((check) => check.part === part);
    const [earned, possible] = [
      sumPoints(checks.map((one) => one.points)),
      sumPoints(checks.map((one) => one.maxPoints)),
    ];
    if (isForOtherFiles(override) && earned * now.maxPoints > (now.points ?? Infinity) * possible) {
      return `${part} was set to ${value} ${OUTDONE}`;
    }
    return now.points === null
      ? `${part} was set to ${value}, and is now out of ${now.maxPoints}.`
      : [];
  });
  return lines.join(" ");
}

function rubricConflicts({ rubric, decisions }: UnsettledEntry): string {
  const lines = rubric.flatMap(({ id, title, points, maxPoints }) => {
    const opinions = opinionsOn(decisions, id);
    if (opinions.length === 0 || points !== null) return [];
    const sides = opinions.map((one) => {
      const figure =
        (one.outOf ?? maxPoints) !== maxPoints ? fraction(one.points, one.outOf!) : one.points;
      return `${figure} in ${one.source}`;
    });
    return `${title} (out of ${maxPoints}) is ${[...new Set(sides)].join(" but ")}.`;
  });
  return lines.join(" ");
}

/** A file of marking/ may have been left behind when the others were copied. */
function lacksComment(facts: UnsettledEntry, { marking }: BookSources): boolean {
  const counted = facts.rubric.flatMap(({ id }) =>
    marksOn(facts.history, id).flatMap(({ sawComments = [] }) => sawComments),
  );
  return (
    counted.some((id) => !marking.has(id)) ||
    (facts.rubric.length > 0 &&
      facts.marking.comments.some(({ saved }) => saved !== undefined && !marking.saved.has(saved)))
  );
}

function needsAnotherLook(facts: UnsettledEntry): string {
  const { student, decisions, rubric, marking } = facts;
  const lines = rubric.flatMap(({ id, title, points }, at) => {
    if (points === null) return [];
    const { hasNewerComments, fromComments } = marking.items[at]!;
    if (opinionsOn(decisions, id).every(({ files = student.files }) => files !== student.files)) {
      return `${title} was marked on files that have since been replaced.`;
    }
    const given = formatPoints(fromComments);
    return hasNewerComments ? `${title} is set to ${points}, but the comments give ${given}.` : [];
  });
  const adrift = marking.comments.filter(({ needsLook, counts }) => needsLook && counts);
  return [...lines, ...(isEmpty(facts) ? [] : adrift.map(describeAdrift))].join(" ");
}
