// Earlier releases kept the decisions of commands in decisions.json, which marking/ has replaced.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../base/errors.js";
import { hashOf } from "../base/hash.js";
import { readStored } from "../base/storage/stored.js";
import { personOf, type Person } from "../intake/people/person.js";

type Student = Person & { files: string };

const text = z.string();
const secondVersion = z.object({ assignment: text, history: z.array(z.unknown()) });

/** decisions.json, and the copies of it that a sync tool makes when two people have changed it. */
export function decisionFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^decisions.*\.json$/i.test(name))
    .map((name) => join(folder, name));
}

/** The decisions in such a file, whose own shape the caller must check. */
export function readDecisionFile(
  path: string,
  { assignment, students }: { assignment: string; students: readonly Student[] },
): unknown[] {
  const parse = (fields: unknown, version: number): z.infer<typeof secondVersion> =>
    version === 1
      ? { assignment, history: decisionsFromVersion1(fields, students) }
      : secondVersion.parse(fields);
  const found = readStored(path, { version: 2, parse })!;
  if (found.assignment === assignment) return found.history;
  throw new UserError(`${path} holds decisions on ${found.assignment}, not ${assignment}.`);
}

const override = z.object({ value: z.number(), reason: text, files: text.optional() });
const oldDecisions = z.object({
  students: z.array(
    z.object({
      id: text,
      excused: z.object({ reason: text }).optional(),
      mark: override.optional(),
      daysLate: override.optional(),
      parts: z.array(override.extend({ part: text })).default([]),
      rubric: z.array(z.object({ item: text, points: z.number(), file: text })).default([]),
      comments: z.array(z.object({ text, file: text })).default([]),
    }),
  ),
});

/** Version 1 filed decisions under the ids of `students`, and gave them no id, author or time. */
export function decisionsFromVersion1(fields: unknown, students: readonly Student[]): object[] {
  const byId = new Map(students.map((student) => [student.id, student]));
  return oldDecisions.parse(fields).students.flatMap((old) => {
    const student = byId.get(old.id);
    const person: Person = student
      ? personOf(student)
      : { id: old.id, name: old.id, ids: [{ kind: "plain", value: old.id }] };
    const decision = (ruling: object, why?: string, files = student?.files): object => {
      // The same on every copy of the folder, so that merging two of them repeats nothing.
      const id = hashOf([old.id, ruling, why]);
      return { id, person, ...ruling, why, files, replaces: [] };
    };
    return [
      ...(old.excused ? [decision({ kind: "excuse", value: true }, old.excused.reason)] : []),
      ...(["mark", "daysLate"] as const).flatMap((kind) => {
        const one = old[kind];
        return one ? [decision({ kind, value: one.value }, one.reason, one.files)] : [];
      }),
      ...old.parts.map(({ part, value, reason, files }) =>
        decision({ kind: "part", part, value }, reason, files),
      ),
      ...old.rubric.map(({ item, points, file }) =>
        decision({ kind: "rubric", item, value: points, file }),
      ),
      ...old.comments.map(({ text, file }) => decision({ kind: "comment", value: text, file })),
    ];
  });
}
