import { z } from "zod";
import { hashOf } from "../../base/hash.js";
import type { Person } from "../../intake/people/person.js";
import type { Anchor } from "../comments/anchors.js";
import type { CommentContent } from "../comments/types.js";
import { decisionSchema, personSchema } from "../folder/schemas.js";
import type { Decision, Signature } from "./types.js";

/** With `saved`, the text is the marker's note, and the saved comment gives the rest. */
export interface CommentValue extends CommentContent {
  saved?: string;
  anchor?: Anchor;
  /** The hash of the work that it was made on, or last kept for. */
  files: string;
  /** The hash of the work that `anchor` speaks of, where that is not `files`. */
  madeOn?: string;
}

/** A new version of one thing. That of a new comment or saved comment has no `of`, and names it. */
export type StepEdit = { of?: string; replaces: string[] } & (
  | { kind: "saved"; value: CommentContent & { retired?: true } }
  | { kind: "comment"; people: Person[]; value: CommentValue | null }
  | { kind: "done"; people: Person[]; value: { files: string } | null }
  | { kind: "shares"; value: { markers: string[]; dealt: [student: string, marker: string][] } }
);

/** One thing that a marker did. Steps are only ever added, so copies merge by pooling them. */
export interface LoggedStep extends Signature {
  id: string;
  /** For the marker, such as "Applied a saved comment to 12 students". It names no student. */
  summary: string;
  edits: StepEdit[];
  decisions: Decision[];
  /** The id of a step that this one takes back. */
  undoes?: string;
  /** A command made it, and not the marking page, whose undo therefore passes it over. */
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
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  return a.id < b.id ? -1 : Number(a.id > b.id);
}

const text = z.string();
const texts = z.array(text);
const remark = z.object({ text, item: text.optional(), deduction: z.number().min(0).optional() });
const edit = z.object({ of: text.optional(), replaces: texts });
const people = z.array(personSchema);
const anchor = z.object({
  ...{ file: text, from: z.int().min(1), code: texts.min(1) },
  ...{ fileHash: text, before: texts, after: texts, twin: z.int(), copies: z.int().optional() },
});

export const stepSchema = z.object({
  ...{ id: text, by: text, at: text, summary: text, undoes: text.optional() },
  decisions: z.array(decisionSchema),
  edits: z.array(
    z.discriminatedUnion("kind", [
      edit.extend({ kind: z.literal("saved"), value: remark }),
      edit.extend({
        kind: z.literal("comment"),
        people,
        value: remark
          .extend({ saved: text.optional(), anchor: anchor.optional(), files: text })
          .nullable(),
      }),
      edit.extend({ kind: z.literal("done"), people, value: z.object({ files: text }).nullable() }),
      edit.extend({
        kind: z.literal("shares"),
        value: z.object({ markers: texts, dealt: z.array(z.tuple([text, text])) }),
      }),
    ]),
  ),
});
