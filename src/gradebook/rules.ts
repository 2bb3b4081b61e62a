import type { Outline, RubricItem } from "../assignment/types.js";
import type { Attention, Lateness, Student } from "./types.js";

export interface LatePolicy {
  /** For each day or hour begun. */
  penalty: Deduction;
  per: Lateness["unit"];
  atMost?: Deduction;
  /** What a percentage is taken of. */
  of: "maximum" | "earned";
  zeroAfterDays?: number;
}

export interface Deduction {
  amount: number;
  unit: "percent" | "points";
}

/** A course file's rules, applied to one class. */
export interface Rules {
  /** What a part is worth, where that is not the sum of its checks. */
  weights: Map<string, number>;
  rubric: RubricItem[];
  late?: LatePolicy;
  hasDueDate: boolean;
  /** By student id, as is `bonus`. */
  lateness: Map<string, Lateness>;
  bonus: Map<string, number>;
  attention: Attention[];
}

/**
 * Reads the course file at once, so that a slip in it costs no grading, and returns what applies
 * it to a class. The YAML and date libraries load only when there is such a file.
 */
export async function loadRules(
  path: string | undefined,
  outline: Outline,
): Promise<(students: readonly Student[]) => Rules> {
  if (path !== undefined) return (await import("./course/course.js")).readCourse(path, outline);
  return () => ({
    weights: new Map(),
    rubric: outline.rubric,
    hasDueDate: false,
    lateness: new Map(),
    bonus: new Map(),
    attention: [],
  });
}
