import type { Outline } from "../assignment/types.js";
import type { Group } from "../intake/people/groups.js";
import { timeAsWritten } from "../text/time.js";
import type { Rules } from "./rules.js";
import type { Student } from "./types.js";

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
    showTime: timeAsWritten,
    lateness: new Map(),
    bonus: new Map(),
    onTimeAttempts: new Map(),
    attention: [],
  });
}

export async function loadGroups(path: string | undefined): Promise<Group[]> {
  return path === undefined ? [] : (await import("./course/course.js")).readCourseGroups(path);
}
