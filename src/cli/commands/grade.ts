import type { GradeOptions, GradeResults } from "./grade-types.js";

export type { GradeOptions, GradeResults };

/**
 * Grades a class, and writes its results, `report.html` and `grades.csv` to `out`. Work that is
 * stored there already is not graded again. Rejects with a `UserError` on misuse or bad input.
 */
export async function grade(options: GradeOptions): Promise<GradeResults> {
  const { gradeClass } = await import("./grade-class.js");
  return (await gradeClass(options)).results;
}
