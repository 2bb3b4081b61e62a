// Brings version 2 of class.json up to version 3, and decisions.json into the form of marking/.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../base/errors.js";
import { readStored } from "../../../base/storage/stored.js";
import { commandStep, type Step } from "../../decisions/steps.js";
import type { Decision } from "../../decisions/types.js";
import type { StoredClass } from "../../types.js";
import { Records } from "../records.js";
import { checked, decisionSchema } from "../schemas.js";
import { decisionsFromVersion1 } from "./version-1.js";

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

export function classFromVersion2(fields: unknown, folder: string): object {
  const { roster, course, students, ungrouped, departed, ...rest } = oldClass.parse(fields);
  const records = new Records(folder);
  const migrate = (old: typeof students): object[] =>
    old.map(({ onTimeAttempt, ...student }) => {
      const files = onTimeAttempt && records.find(onTimeAttempt.record)?.basis.files;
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

/** decisions.json, and the copies of it that a sync tool makes when two people have changed it. */
export function decisionFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^decisions.*\.json$/i.test(name))
    .map((name) => join(folder, name));
}

const oldHistory = z.object({ assignment: text, history: z.array(decisionSchema) });

/** A step for each decision, with the same id on every copy. Version 1 needs its class's ids. */
export function stepsFromDecisionFile(
  path: string,
  { assignment, students }: Pick<StoredClass, "assignment" | "students">,
): Step[] {
  type History = { assignment: string; history: Decision[] };
  const parse = (fields: unknown, version: number): History | undefined =>
    version === 1
      ? { assignment, history: decisionsFromVersion1(fields, students) }
      : checked(oldHistory, fields);
  const found = readStored(path, { version: 2, parse })!;
  if (found.assignment !== assignment) {
    throw new UserError(`${path} holds decisions on ${found.assignment}, not ${assignment}.`);
  }
  return found.history.map((decision) => commandStep([decision]));
}
