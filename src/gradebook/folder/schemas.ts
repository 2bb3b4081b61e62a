import { z } from "zod";
import { firstFormat, type StoredFormat } from "../../base/storage/stored.js";
import { ID_KINDS } from "../../intake/people/person.js";

const text = z.string();
const texts = z.array(text);

export const personSchema = z.object({
  id: text,
  name: text,
  ids: z.array(z.object({ kind: z.enum(ID_KINDS), value: text })),
  team: text.optional(),
});

const grounds = z.object({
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

const failure = z.object({
  reason: text,
  calls: texts.optional(),
  location: z.object({ file: text, line: z.number() }).optional(),
});

export const recordSchema = z.object({
  basis: z.object({ files: text, grader: text, seed: z.number() }),
  graded: z.object({
    status: z.enum(["graded", "missing", "unreadable", "grader-error"]),
    checks: z.array(
      z.object({
        ...{ id: text, title: text, points: z.number() },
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
    .object({
      files: z.record(text, text),
      binaries: z.record(text, text).optional(),
      isProject: z.literal(true).optional(),
    })
    .optional(),
});

/** Checks a stored file's shape. It returns the data itself, so every field stays, in its order. */
export function checked<Data>(schema: z.ZodType, data: unknown): Data | undefined {
  return schema.safeParse(data).success ? (data as Data) : undefined;
}

/** The format of a file that has had only one version. */
export function formatOf<Data extends object>(schema: z.ZodType): StoredFormat<Data> {
  return firstFormat((fields) => schema.safeParse(fields).success);
}
