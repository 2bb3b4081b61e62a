import { basename, resolve } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import type { CheckResult, Hold, StudentResult } from "../../base/results.js";
import { plural } from "../../base/text/plural.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";
import { doubtsOfWork, tellStudent, type WorkDoubt } from "../../gradebook/marks/work-doubts.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { gradeReading, totalUp } from "../../grading/grade-reading.js";
import { importsBeyond, refusedNote } from "../../grading/project/packages.js";
import type { Reviewer } from "../../grading/reviewer.js";
import { selectChecks } from "../../grading/submission/select.js";
import type { Executor } from "../../grading/workers/jobs.js";
import type { Collected } from "../../intake/types.js";

export interface OwnWork extends Collected {
  folder: string;
}

/** Runs public checks on one submission: the quick ones first, then those that play games. */
export async function checkWork(
  { recipe, project }: Pack,
  executor: Executor,
  { folder, ...collected }: OwnWork,
  checks: CheckOutline[],
  seed: number,
  reviewer: Reviewer,
  onResults: (results: CheckResult[]) => void = () => undefined,
): Promise<StudentResult> {
  const results: CheckResult[] = [];
  const notes = new Set<string>();
  const holds: Hold[] = [];
  for (const slow of [false, true]) {
    const stage = checks.filter((check) => check.slow === slow);
    if (stage.length === 0) continue;
    const reading = { status: "read", ...collected } as const;
    const graded = await gradeReading(executor, stage, reading, { public: seed, hidden: seed });
    const shown = await reviewer.withTypeErrors(graded.checks, collected.sources);
    onResults(shown);
    results.push(...shown);
    holds.push(...(graded.holds ?? []));
    graded.notes.forEach((note) => notes.add(note));
  }
  const ordered = checks.map(({ id }) => results.find((result) => result.id === id)!);
  if (recipe) {
    // The student may have installed a package that grading lacks, so no test need have failed.
    const code = Object.entries(collected.sources.files).filter(([path]) => isScriptFile(path));
    const known = new Set([...recipe.names, ...project!.aliases]);
    for (const detail of importsBeyond(Object.fromEntries(code), (name) => known.has(name))) {
      if (project!.refusedPackages.includes(detail)) notes.add(refusedNote(detail));
      else if (!holds.some((hold) => hold.detail === detail))
        holds.push({ kind: "unknown-package", detail });
    }
  }
  const doubts = doubtsOfWork(totalUp(ordered, [], holds), collected.concerns ?? []);
  const name = basename(resolve(folder));
  return { id: name, name, ...totalUp(ordered, [...notes, ...doubts.map(warnOf)], holds) };
}

function warnOf(doubt: WorkDoubt): string {
  const signs = doubt.kind === "forged" ? doubt.details : [];
  const outcome = "Handed in like this, your work may get no mark until staff have looked at it.";
  return [tellStudent(doubt), ...signs, outcome].join(" ");
}

/** Tells the student that passing the public checks is not yet full marks. */
export function hiddenChecksNote({ outline }: Pack): string | undefined {
  const hidden = selectChecks(outline).filter((check) => check.hidden);
  const { checks, points } = outline.withheld ?? {
    checks: hidden.length,
    points: sumPoints(hidden.map((check) => check.points)),
  };
  if (checks === 0) return undefined;
  return `Only the public checks ran. Grading adds ${plural(checks, "hidden check")}, worth ${formatPoints(points)} points.`;
}
