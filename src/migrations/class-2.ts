// Brings version 2 of class.json up to version 3.
import { z } from "zod";

const text = z.string();
const oldStudents = z.array(
  z.looseObject({ onTimeAttempt: z.object({ submittedAt: text, record: text }).optional() }),
);
const oldClass = z.looseObject({
  roster: text.optional(),
  course: text.optional(),
  students: oldStudents,
  ungrouped: oldStudents.optional(),
  departed: oldStudents,
});

/** `filesOf` gives the hash of the work that a stored result is for. */
export function classFromVersion2(
  fields: unknown,
  filesOf: (record: string) => string | undefined,
): object {
  const { roster, course, students, ungrouped, departed, ...rest } = oldClass.parse(fields);
  const migrate = (old: typeof students): object[] =>
    old.map(({ onTimeAttempt, ...student }) => {
      const files = onTimeAttempt && filesOf(onTimeAttempt.record);
      if (!files) return student;
      const { submittedAt, record } = onTimeAttempt;
      return { ...student, earlier: [{ submittedAt, files, records: [record] }] };
    });
  return {
    ...rest,
    roster: roster && { path: roster },
    course: course && { path: course },
    students: migrate(students),
    ungrouped: ungrouped && migrate(ungrouped),
    departed: migrate(departed),
  };
}
