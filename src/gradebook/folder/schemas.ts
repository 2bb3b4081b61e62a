import { z } from "zod";
import { ID_KINDS } from "../../intake/people/person.js";

// Objects are loose, so that a field which is not named here is kept.
const text = z.string();
const texts = z.array(text);
const figure = z.number().nullable();
const flag = z.boolean().optional();
const recordKey = text.regex(/^[0-9a-f]{32}$/);

export const personSchema = z.looseObject({
  id: text,
  name: text,
  ids: z.array(z.object({ kind: z.enum(ID_KINDS), value: text })),
  team: text.optional(),
});

const attempt = z.looseObject({
  submittedAt: text.optional(),
  submittedOn: text.optional(),
  timeProblem: text.optional(),
  markedLate: flag,
  files: text,
  records: z.array(recordKey).min(1),
  concerns: z.array(z.object({ kind: z.enum(["language", "absent", "guess"]), text })).optional(),
  copiedPlayer: z.object({ player: text, share: z.number() }).optional(),
});

const student = personSchema.extend({
  ...attempt.shape,
  earlier: z.array(attempt).optional(),
  rosterTime: text.optional(),
  dueInSystem: text.optional(),
  mayBe: texts.optional(),
  ...{ draft: flag, isNotOverdue: flag, absent: flag, unmatched: flag, kept: flag },
  workId: text.optional(),
  groupName: text.optional(),
  regrouped: flag,
  sharedFrom: text.optional(),
  stamp: text.optional(),
  sheetFiles: text.optional(),
  sheetMarks: z.record(text, z.number().nullable()).optional(),
  doubt: text.optional(),
  group: texts.optional(),
  feedback: z
    .object({ path: text, only: z.enum(["txt", "zip"]).optional(), team: text.optional() })
    .optional(),
  attemptTimes: z.array(text.nullable()).optional(),
  earlierScore: z.number().optional(),
  reported: z.object({ score: figure, mark: figure }).optional(),
});

const remembered = z.object({ path: text, seen: z.object({ places: texts, text }).optional() });
const worth = z.looseObject({ id: text, title: text, points: z.number() });

export const classSchema = z.looseObject({
  assignment: text,
  outline: z.looseObject({
    title: text,
    files: texts,
    parts: texts,
    checks: z.array(worth.extend({ part: text })),
    rubric: z.array(worth),
  }),
  grader: text,
  seed: z.number(),
  layout: z.enum(["folders", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]),
  strays: texts,
  strayWork: texts,
  notes: texts,
  roster: remembered.optional(),
  course: remembered.optional(),
  rosterTimes: text.optional(),
  worksheetDue: z.object({ from: text.optional(), to: text.optional() }).optional(),
  gradedAt: text.optional(),
  logs: z.record(text, z.number()).optional(),
  students: z.array(student).min(1),
  ungrouped: z.array(student).optional(),
  departed: z.array(student),
  starter: z.record(text, text).optional(),
  changes: z.array(z.object({ id: text, name: text, from: figure, to: figure, why: text })),
  written: z
    .object({ feedback: text, gradebook: text.optional(), columns: texts.optional(), files: texts })
    .optional(),
});

const grounds = z.looseObject({
  id: text,
  person: personSchema,
  by: text.optional(),
  at: text.optional(),
  why: text.optional(),
  files: text.optional(),
  outOf: z.number().optional(),
  deadline: z.object({ usual: text, own: text }).nullish(),
  replaces: texts,
  mergedFrom: text.optional(),
});
const points = z.number().min(0).nullable();

export const decisionSchema = z.discriminatedUnion("kind", [
  grounds.extend({ kind: z.enum(["mark", "daysLate"]), value: points }),
  grounds.extend({ kind: z.literal("part"), part: text, value: points }),
  grounds.extend({ kind: z.literal("excuse"), value: z.literal(true).nullable() }),
  grounds.extend({
    kind: z.literal("rubric"),
    item: text,
    value: points,
    file: text,
    sawComments: texts.optional(),
  }),
  grounds.extend({ kind: z.literal("comment"), value: text.nullable(), file: text }),
]);

const failure = z.looseObject({
  reason: text,
  calls: texts.optional(),
  location: z.looseObject({ file: text, line: z.number() }).optional(),
});

export const recordSchema = z.object({
  basis: z.object({ files: text, grader: text, seed: z.number() }),
  graded: z.object({
    status: z.enum(["graded", "missing", "unreadable", "grader-error"]),
    checks: z.array(
      worth.extend({
        part: text,
        status: z.enum(["passed", "failed", "skipped", "grader-error"]),
        maxPoints: z.number(),
        message: text,
        failure: failure.optional(),
      }),
    ),
    notes: texts,
  }),
  sources: z
    .object({ files: z.record(text, text), binaries: z.record(text, text).optional() })
    .optional(),
});

/** A check of a stored file's shape that returns the data itself, with its fields in their order. */
export function checked<Data>(schema: z.ZodType, data: unknown): Data | undefined {
  return schema.safeParse(data).success ? (data as Data) : undefined;
}
