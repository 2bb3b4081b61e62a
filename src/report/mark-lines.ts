import type { Mark } from "../gradebook/types.js";
import { describeLateness, fraction } from "../gradebook/wording.js";
import { formatPoints } from "../text/points.js";
import type { ShownResult } from "./redact.js";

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

/** How a mark came about, as a name and a figure to a line. */
export function markLines(mark: Mark): [string, string][] {
  const lines: ([string, string] | false)[] = [
    ...mark.parts.map(({ part, points, maxPoints, overridden }): [string, string] => [
      overridden ? `${part} (set by the instructor)` : part,
      points === null ? "not graded" : fraction(points, maxPoints),
    ]),
    ...mark.rubric.map(({ title, points, maxPoints }): [string, string] => [
      title,
      points === null ? "unmarked" : fraction(points, maxPoints),
    ]),
    mark.late !== null && mark.status !== "excused" && [describeLateness(mark), penaltyOf(mark)],
    mark.bonus > 0 && ["Tournament bonus", `+${formatPoints(mark.bonus)}`],
    mark.overridden &&
      mark.final !== null && ["Mark set by the instructor", fraction(mark.final, mark.outOf)],
  ];
  return lines.filter((line) => line !== false);
}

function penaltyOf({ soFar, latePenalty }: Mark): string {
  if (soFar === null) return "penalty not known yet";
  return latePenalty > 0 ? `-${formatPoints(latePenalty)}` : "no penalty";
}
