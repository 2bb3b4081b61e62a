import { timeAsWritten } from "../../base/text/time.js";
import type { Outline } from "../../grading/assignment/types.js";
import type { CourseGroup } from "../../intake/people/groups.js";
import type { CourseFile } from "../folder/remembered.js";
import type { Enrolment } from "./deadlines.js";
import type { Rules } from "./rules.js";

/**
 * Reads the course file at once, so that a slip in it costs no grading, and returns what applies
 * it to a class. The YAML and date libraries load only when there is such a file.
 */
export async function loadRules(
  course: CourseFile | undefined,
  outline: Outline,
): Promise<(enrolment: Enrolment) => Rules> {
  if (course) return (await import("./course.js")).readCourse(course, outline);
  return () => ({
    weights: new Map(),
    rubric: outline.rubric,
    attempts: "best",
    showTime: timeAsWritten,
    bonus: new Map(),
    attention: [],
  });
}

export async function loadGroups(path: string | undefined): Promise<CourseGroup[]> {
  return path === undefined ? [] : (await import("./course.js")).readCourseGroups(path);
}
