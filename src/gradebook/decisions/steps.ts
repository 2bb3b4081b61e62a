import { z } from "zod";
import { hashOf } from "../../base/hash.js";
import { compareText } from "../../intake/file-names.js";
import { anchorSchema } from "../comments/anchors.js";
import { decisionSchema, personSchema } from "../folder/schemas.js";
import type { Decision } from "./types.js";

const text = z.string();
const texts = z.array(text);
const people = z.array(personSchema);
const remark = z.object({ text, item: text.optional(), deduction: z.number().min(0).optional() });

export type CommentValue = z.infer<typeof commentValue>;
const commentValue = remark.extend({
  /** The saved comment that this is a use of. `text` is then only the marker's note on it. */
  saved: text.optional(),
  anchor: anchorSchema.optional(),
  /** The hash of the work that the comment was made on, or last kept for. */
  files: text,
  /** The hash of the work that `anchor` points into, where that is not `files`. */
  madeOn: text.optional(),
});
const savedValue = remark.extend({ retired: z.literal(true).optional() });
/** `dealt` holds pairs of a student's id and a marker's name. */
const sharesValue = z.object({ markers: texts, dealt: z.array(z.tuple([text, text])) });

/**
 * A new version of one thing. `of` is the id of the comment or saved comment that it changes. The
 * first version has no `of`, and its own id becomes the comment's.
 */
export type StepEdit = z.infer<typeof editSchema>;
const edit = z.object({ of: text.optional(), replaces: texts });
const editSchema = z.discriminatedUnion("kind", [
  edit.extend({ kind: z.literal("saved"), value: savedValue }),
  edit.extend({ kind: z.literal("comment"), people, value: commentValue.nullable() }),
  edit.extend({ kind: z.literal("done"), people, value: z.object({ files: text }).nullable() }),
  edit.extend({ kind: z.literal("shares"), value: sharesValue }),
]);

export const stepSchema = z.object({
  ...{ id: text, by: text, at: text },
  /** Stands for the copy of the folder in which the marking page took the step. */
  copy: text.optional(),
  /** For the marker, such as "Applied a saved comment to 12 students". It names no student. */
  summary: text,
  edits: z.array(editSchema),
  decisions: z.array(decisionSchema),
  /** The id of a step that this one takes back. */
  undoes: text.optional(),
});

/** One thing that a marker did. Steps are only ever added, so copies merge by pooling them. */
export interface LoggedStep extends z.infer<typeof stepSchema> {
  decisions: Decision[];
  /** A command made this step, so the marking page's undo passes it over. */
  isCommand?: true;
}

/** The step that stores a command's decisions. */
export function commandStep(decisions: Decision[]): LoggedStep {
  const { by = "", at = "" } = decisions[0]!;
  const id = hashOf(decisions.map((decision) => decision.id));
  return { id, by, at, summary: "Decided by a command", edits: [], decisions, isCommand: true };
}

/** An edit's id is its step's, and its place in that step. */
export function editId(step: string, index: number): string {
  return `${step}.${index}`;
}

/** The ids of the saved comments that a step makes or edits. */
export function savedChangedBy({ id, edits }: LoggedStep): string[] {
  return edits.flatMap(({ kind, of }, index) =>
    kind === "saved" ? (of ?? editId(id, index)) : [],
  );
}

/** The same order on every copy, whatever the order of merging. */
export function byTime(a: { at: string; id: string }, b: { at: string; id: string }): number {
  return compareText(a.at, b.at) || compareText(a.id, b.id);
}
