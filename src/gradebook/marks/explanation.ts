// The course's rules in words, so that no mark looks arbitrary.
import { plural } from "../../base/text/plural.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";
import type { Book, BookEntry } from "../book-types.js";
import type { Deduction, LatePolicy, Rules } from "../course/rules.js";
import type { CourseTerms } from "../types.js";
import { pointsOfPart } from "./mark.js";
import type { Scale } from "./scale.js";

/** What a `Mark` was worked out from. It is fit for its student to see. Times are worded. */
export interface MarkTerms {
  handedIn?: string;
  due?: string;
  /** This student's own deadline. */
  extendedTo?: string;
  grace?: string;
  lateRule?: string;
  /** The days late were set by hand, whatever the times say. */
  isLatenessSet: boolean;
  isLatenessUnknown: boolean;
  /** The work has no time. It is "late" if the course system says so all the same. */
  untimed?: "late" | "unknown";
  /** The scale of the gradebook that the mark was filled into. */
  gradebook?: Scale;
  /** A later attempt was late, and does not count. */
  isEarlierAttempt: boolean;
  /** What the checks gave, for each part that has all its results. */
  checks: { part: string; points: number; maxPoints: number }[];
}

export function termsOf(book: Pick<Book, "stored" | "course">, entry: BookEntry): MarkTerms {
  const { student, latest, result, decisions, unknownWork, doubts } = entry;
  const { deadline, lateRule, showTime } = book.course;
  const { outline } = book.stored;
  const extendedTo = deadline?.extensions.get(student.id);
  const isKnown = !unknownWork && result.status !== "unreadable";
  const checks = (isKnown ? outline.parts : []).flatMap((part) => {
    const own = result.checks.filter((one) => one.part === part && one.status !== "grader-error");
    if (own.length < outline.checks.filter((one) => one.part === part).length) return [];
    const points = sumPoints(own.map((one) => one.points));
    return { part, points, maxPoints: pointsOfPart(outline, part) };
  });
  const { submittedAt, submittedOn, markedLate } = student;
  const isLatenessSet =
    (decisions.daysLate?.files ?? student.files) === student.files && !!decisions.daysLate;
  // Canvas gives no times, but says which work was late.
  const mayBeLate = markedLate || (book.stored.layout !== "canvas" && result.status !== "missing");
  const isUntimed = mayBeLate && !submittedAt && !submittedOn && !isLatenessSet;
  return {
    handedIn: submittedAt ? showTime(deadline?.momentOf(submittedAt) ?? submittedAt) : submittedOn,
    due: deadline && showTime(deadline.due),
    extendedTo: extendedTo && showTime(extendedTo),
    grace: deadline?.grace,
    lateRule,
    isLatenessSet,
    untimed: isUntimed ? (markedLate ? "late" : "unknown") : undefined,
    gradebook: book.stored.written?.scale,
    isLatenessUnknown: doubts.some(({ kind }) => kind === "time" || kind === "moodle-deadline"),
    isEarlierAttempt: student !== latest,
    checks,
  };
}

export function courseTerms({ deadlines, late, weights, showTime }: Rules): CourseTerms {
  return {
    deadline: deadlines?.terms,
    lateRule: late && describeLateRule(late),
    weights,
    showTime,
  };
}

function describeLateRule({ penalty, per, atMost, of, zeroAfterDays }: LatePolicy): string {
  const whole = of === "earned" ? "the points earned" : "the maximum";
  const amountOf = ({ amount, unit }: Deduction): string =>
    unit === "points" ? plural(amount, "point") : `${amount}% of ${whole}`;
  const limit = atMost ? `, up to ${amountOf(atMost)}` : "";
  const cutOff =
    zeroAfterDays === undefined || Number.isInteger(zeroAfterDays)
      ? plural(zeroAfterDays ?? 0, "day")
      : plural(Math.round(24 * zeroAfterDays), "hour");
  return [
    penalty.amount > 0 && `Each ${per} begun costs ${amountOf(penalty)}${limit}.`,
    zeroAfterDays === 0 && "Late work earns nothing.",
    !!zeroAfterDays && `Work more than ${cutOff} late earns nothing.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The rules that hold for the whole class, each under a name. */
export function describeRules({
  course,
  rubric: items,
  stored: { outline },
}: Book): [string, string][] {
  const { deadline, lateRule, showTime } = course;
  const weights = [...course.weights].flatMap(([part, weight]) => {
    const worth = pointsOfPart(outline, part);
    return weight === worth
      ? []
      : `${part} counts as ${formatPoints(weight)} (its checks are out of ${formatPoints(worth)})`;
  });
  const rubric = items.map(({ title, points }) => `${title} (${plural(points, "point")})`);
  const grace = deadline?.grace ? `, with ${deadline.grace} of grace` : "";
  const lines: [string, string | undefined][] = [
    ["Due", deadline && showTime(deadline.due) + grace],
    ["Late work", deadline && (lateRule || "It costs nothing.")],
    ["Weights", weights.join("; ")],
    ["Rubric", rubric.join("; ")],
  ];
  return lines.filter((line): line is [string, string] => !!line[1]);
}
