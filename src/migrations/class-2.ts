// Brings version 2 of class.json up to version 3.
import { z } from "zod";

const text = z.string();
const oldStudents = z.array(
  z.looseObject({ onTimeAttempt: z.object({ submittedAt: text, record: text }).optional() }),
);
const oldClass = z.looseObject({
  notes: z.array(text),
  roster: text.optional(),
  course: text.optional(),
  students: oldStudents,
  ungrouped: oldStudents.optional(),
  departed: oldStudents,
});

/** `filesOf` gives the hash of the work that a stored result is for, and `courseText` is that of the folder's copy of its course file. */
export function classFromVersion2(
  fields: unknown,
  filesOf: (record: string) => string | undefined,
  courseText: string | undefined,
): object {
  const { roster, course, students, ungrouped, departed, ...rest } = oldClass.parse(fields);
  const isAnyUnmatched = [...students, ...(ungrouped ?? [])].some(({ unmatched }) => unmatched);
  const migrate = (old: typeof students): object[] =>
    old.map(({ onTimeAttempt, ...student }) => {
      const files = onTimeAttempt && filesOf(onTimeAttempt.record);
      if (!files) return student;
      const { submittedAt, record } = onTimeAttempt;
      return { ...student, earlier: [{ submittedAt, files, records: [record] }] };
    });
  return {
    ...rest,
    // This note is now worded from the students themselves. Version 1 did not flag them, so it keeps its own.
    notes: rest.notes.filter((note) => !isAnyUnmatched || !note.startsWith("No single row of")),
    roster: roster && { path: roster },
    course: course && { path: course, seen: courseText && { places: [], text: courseText } },
    students: migrate(students),
    ungrouped: ungrouped && migrate(ungrouped),
    departed: migrate(departed),
  };
}
