import { formatPoints } from "../../../base/text/points.js";
import type { MarkTerms } from "../../marks/explanation.js";
import { scaled } from "../../marks/scale.js";
import type { Mark } from "../../types.js";
import { describeLateness, fraction } from "../../wording.js";
import type { ShownResult } from "./redact.js";

export interface MarkLine {
  name: string;
  figure: string;
  /** Why the figure is what it is, where the checks do not show that. */
  why?: string;
  /** The part that the line is about. */
  part?: string;
}

/** The figure at the top of a student's feedback, and the words under it. */
export function headline(
  result: Pick<ShownResult, "score" | "maxScore">,
  mark?: Mark,
): { figure: string; caption: string } {
  if (mark?.status === "excused") return { figure: "Excused", caption: "" };
  const points = mark ? mark.soFar : result.score;
  if (points === null) return { figure: "No mark yet", caption: "" };
  const caption = mark?.status === "unmarked" ? "so far, with the rubric still to be marked" : "";
  return { figure: fraction(points, mark?.outOf ?? result.maxScore), caption };
}

/** How a mark came about. */
export function markLines(mark: Mark, terms?: MarkTerms): MarkLine[] {
  const isExcused = mark.status === "excused";
  const lines: (MarkLine | false)[] = [
    ...mark.parts.map((part) => ({
      name: part.overridden ? `${part.part} (set by the instructor)` : part.part,
      figure: part.points === null ? "not graded" : fraction(part.points, part.maxPoints),
      why: whyPartDiffers(part, terms),
      part: part.part,
    })),
    ...mark.rubric.map((item) => rubricLine(item, mark)),
    !isExcused && latenessLine(mark, terms),
    mark.bonus > 0 && { name: "Tournament bonus", figure: `+${formatPoints(mark.bonus)}` },
    mark.overridden &&
      mark.final !== null && {
        name: "Mark set by the instructor",
        figure: fraction(mark.final, mark.outOf),
        why: "It takes the place of the sum of the lines above.",
      },
    isExcused && { name: "Excused", figure: "no mark", why: "The lines above do not count." },
    scaledLine(mark, terms),
  ];
  return lines.filter((line) => line !== false);
}

function scaledLine({ final, outOf }: Mark, terms?: MarkTerms): MarkLine | false {
  const scale = terms?.gradebook;
  if (!scale || final === null || outOf === 0) return false;
  const points = scaled(final, outOf, scale);
  if (scale.outOf === outOf && points === final) return false;
  const why = [
    scale.outOf !== outOf &&
      `The gradebook counts this assignment out of ${formatPoints(scale.outOf)}, so ${fraction(final, outOf)} is scaled to that.`,
    scale.isCapped && final > outOf && "The gradebook takes no mark above its maximum.",
  ];
  return {
    name: "In the gradebook",
    figure: fraction(points, scale.outOf),
    why: why.filter(Boolean).join(" "),
  };
}

/** Why a part counts for something other than what its checks gave. */
export function whyPartDiffers(part: Mark["parts"][number], terms?: MarkTerms): string | undefined {
  const checks = terms?.checks.find((one) => one.part === part.part);
  if (!checks || part.points === null) return undefined;
  const gave = `The checks gave ${fraction(checks.points, checks.maxPoints)}`;
  if (part.overridden)
    return `${gave}, and the instructor set ${fraction(part.points, part.maxPoints)} in its place.`;
  if (checks.maxPoints === part.maxPoints) return undefined;
  return `${gave}, which the course's weights make ${fraction(part.points, part.maxPoints)}.`;
}

/** "Unmarked" promises points to come, so it never stands beside a mark that is settled. */
function rubricLine(
  { title, points, maxPoints }: Mark["rubric"][number],
  mark: Mark,
): MarkLine | false {
  if (points === null && (mark.overridden || mark.status === "excused")) return false;
  const isAwaited = points === null && mark.status !== "final";
  return { name: title, figure: isAwaited ? "unmarked" : fraction(points ?? 0, maxPoints) };
}

function latenessLine(mark: Mark, terms?: MarkTerms): MarkLine | false {
  if (!mark.late && !terms?.due) return false;
  const { handedIn, due, extendedTo, grace, lateRule, isLatenessSet } = terms ?? {};
  const deadline = extendedTo ? `${extendedTo}, by an extension from ${due}` : due;
  const why = [
    terms?.isEarlierAttempt && "A later attempt came after the deadline, and this one counts.",
    handedIn && `Handed in ${handedIn}.`,
    due && `Due ${deadline}${grace ? `, with ${grace} of grace` : ""}.`,
    isLatenessSet && "Your instructor decided how late this work counts.",
    mark.late && lateRule,
    mark.lateDays && `Late days come off first. Left after this assignment: ${mark.lateDays.left}.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (terms?.isLatenessUnknown) return { name: "Lateness", figure: "not known yet", why };
  if (mark.late) return { name: describeLateness(mark), figure: penaltyOf(mark), why };
  if (terms?.untimed) {
    const name = terms.untimed === "late" ? "Late, by an unknown time" : "Lateness";
    const cause = "No time of handing in is on record, so nothing has been taken off.";
    return { name, figure: "not judged", why: `${why} ${cause}` };
  }
  return { name: handedIn || isLatenessSet ? "On time" : "Deadline", figure: "no penalty", why };
}

function penaltyOf({ soFar, latePenalty }: Mark): string {
  if (soFar === null) return "penalty not known yet";
  return latePenalty > 0 ? `-${formatPoints(latePenalty)}` : "no penalty";
}
