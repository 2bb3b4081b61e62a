import { z } from "zod";
import { UserError } from "../../base/errors.js";

const MOST_CHARACTERS = 20_000;
const TOO_LONG = `A comment may have ${MOST_CHARACTERS} characters at most.`;
const NEGATIVE = "Points cannot be negative.";

const id = z.string().min(1).max(500);
const text = z
  .string()
  .max(MOST_CHARACTERS, TOO_LONG)
  .transform((typed) => typed.replace(/\r\n?/g, "\n").trim());
const points = z.number().min(0, NEGATIVE);
const lines = z.object({ file: z.string(), from: z.int().min(1), to: z.int().min(1) });
const remark = { text, item: id.optional(), deduction: points.optional() };
const work = { student: id, files: id.optional() };
export const targetSchema = z.object({ ...work, lines: lines.optional() });
/**
 * The `versions` that the marker saw, and the ids of their own earlier actions, whose versions they
 * may not have seen yet. Any other version stands beside theirs, as a conflict.
 */
const basedOn = z.array(id).optional();
const grounds = { student: id, reason: text.optional(), clear: z.boolean().optional(), basedOn };

function action<Kind extends string, Fields extends z.ZodRawShape>(
  kind: Kind,
  fields: Fields,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Fields> {
  return z.object({ kind: z.literal(kind), ...fields });
}

const actionSchema = z.discriminatedUnion("kind", [
  action("comment", { ...targetSchema.shape, ...remark }),
  // On a use of a saved comment, the text is the note for this student.
  action("edit-comment", { student: id, comment: id, ...remark, basedOn }),
  // After another look: it stays as it is, or goes to `lines`, or with null to the whole work.
  action("keep-comment", { ...work, comment: id, lines: lines.nullable().optional(), basedOn }),
  action("remove-comment", { student: id, comment: id, basedOn }),
  // The plain comment in `from` becomes a use of the saved one.
  action("create-saved", {
    ...remark,
    targets: z.array(targetSchema).optional(),
    from: z.object({ student: id, comment: id }).optional(),
  }),
  action("edit-saved", { saved: id, ...remark, basedOn }),
  action("retire-saved", { saved: id, retired: z.boolean(), basedOn }),
  action("apply-saved", {
    saved: id,
    targets: z.array(targetSchema).min(1),
    note: text.optional(),
  }),
  // Null hands the item back to the comments.
  action("set-points", { ...work, item: id, points: points.nullable(), basedOn }),
  action("done", { ...work, done: z.boolean(), basedOn }),
  // No markers ends the sharing.
  action("share-out", { markers: z.array(z.string().trim().min(1).max(100)).max(100) }),
  action("override", {
    ...grounds,
    points: points.optional(),
    part: id.optional(),
    daysLate: z.int().min(0).max(1000).optional(),
  }),
  action("excuse", grounds),
  action("undo", {}),
]);

/** What a marker can do. Each is one step, which one undo takes back. */
export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

export function parseAction(given: unknown): Action {
  const { data, error } = actionSchema.safeParse(given);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  // zod's own messages do not say which field they are about.
  const isOurs = message === TOO_LONG || message === NEGATIVE;
  throw new UserError(isOurs ? message : `${path.join(".")}: ${message}.`);
}
