// What class.json holds. Each schema checks the file as it is read, and also gives its type.
import { z } from "zod";
import type { Outline } from "../../grading/assignment/types.js";
import type { Attention } from "../types.js";
import { personSchema } from "./schemas.js";

const text = z.string();
const texts = z.array(text);
const figure = z.number().nullable();
const flag = z.boolean().optional();

/** What a student handed in at one time, once it has been graded. */
export type Attempt = z.infer<typeof attempt>;
const attempt = z.object({
  // `HandInTime` explains these four.
  submittedAt: text.optional(),
  submittedOn: text.optional(),
  timeProblem: text.optional(),
  markedLate: flag,
  /** A hash of what was handed in. */
  files: text,
  /** Keys of the records that hold its checks. Where two records hold one check, the first counts. */
  records: z.array(text.regex(/^[0-9a-f]{32}$/)).min(1),
  concerns: z
    .array(z.object({ kind: z.enum(["language", "absent", "guess", "left-out", "edited"]), text }))
    .optional(),
  /** The assignment's own player whose code the work has. It is for staff, and changes no mark. */
  copiedPlayer: z.object({ player: text, share: z.number() }).optional(),
});

/** The fields of a `Submission`, which explains them. */
const submission = personSchema.extend({
  rosterTime: text.optional(),
  dueInSystem: text.optional(),
  mayBe: texts.optional(),
  ...{ draft: flag, isNotOverdue: flag, absent: flag, unmatched: flag },
  workId: text.optional(),
  groupName: text.optional(),
  doubt: text.optional(),
  group: texts.optional(),
  feedback: z
    .object({ path: text, only: z.enum(["txt", "zip"]).optional(), team: text.optional() })
    .optional(),
  attemptTimes: z.array(text.nullable()).optional(),
});

/** A student with their latest attempt. */
export type StoredStudent = z.infer<typeof student>;
const student = submission.extend({
  ...attempt.shape,
  /** While this stays the same, the first record holds and the files need not be read. */
  stamp: text.optional(),
  /** Attempts that may count in the place of a late one, newest first. */
  earlier: z.array(attempt).optional(),
  /** The latest download lacks their work, so this is the work of an earlier download. */
  kept: flag,
  /** The course file's groups made this entry. What the student handed in is in `ungrouped`. */
  regrouped: flag,
  /** The member of their group, or the group's own folder, whose work this is. */
  sharedFrom: text.optional(),
  /** What `files` was when a rubric sheet was last written for them. */
  sheetFiles: text.optional(),
  /** The marks that the sheet went out with, by item. */
  sheetMarks: z.record(text, figure).optional(),
  /** The last score from before a fault of the grader's. */
  earlierScore: z.number().optional(),
  /** What the reports last said, which a regrade is compared with. */
  reported: z.object({ score: figure, mark: figure }).optional(),
});

/** A file that was given once by a flag, and that later commands read again. */
export type RememberedFile = z.infer<typeof remembered>;
const remembered = z.object({
  /** The path starts from the output folder, so that both can move together. */
  path: text,
  /** Hashes of the places where the file has been, and of its text when it was last read. */
  seen: z.object({ places: texts, text }).optional(),
});

/** `from` and `to` are the mark, or the mark so far. They are null where there was none. */
export type MarkChange = z.infer<typeof markChange>;
const markChange = z.object({ id: text, name: text, from: figure, to: figure, why: text });

const written = z.object({
  /** Hashes of the marks that the feedback and the filled-in gradebook were made from. */
  feedback: text,
  gradebook: text.optional(),
  /** A hash of the deadlines, rules and scale that the feedback explains the marks by. */
  terms: text.optional(),
  /** That of the gradebook column that was last filled. */
  scale: z.object({ outOf: z.number(), isCapped: z.boolean() }).optional(),
  /** The headings of the gradebook columns that were filled. */
  columns: texts.optional(),
  /** The names in feedback/. */
  files: texts,
});

const worth = z.object({ id: text, title: text, points: z.number() });

export const classSchema = z.object({
  assignment: text,
  outline: z.object({
    title: text,
    files: texts,
    parts: texts,
    checks: z.array(worth.extend({ part: text })),
    rubric: z.array(worth),
  }),
  /** The grader's fingerprint. */
  grader: text,
  seed: z.number(),
  layout: z.enum([
    "folders",
    "canvas",
    "moodle",
    "blackboard",
    "brightspace",
    "gradescope",
    "site",
  ]),
  strays: texts,
  strayWork: texts,
  notes: texts,
  roster: remembered.optional(),
  course: remembered.optional(),
  /** A hash of the hand-in times and deadlines in the roster. */
  rosterTimes: text.optional(),
  worksheetDue: z.object({ from: text.optional(), to: text.optional() }).optional(),
  /** When the download was read. It is kept only where somebody had nothing to grade by then. */
  gradedAt: text.optional(),
  /** How many steps each file of marking/ had, so that a loss is noticed. */
  logs: z.record(text, z.number()).optional(),
  students: z.array(student).min(1),
  /** Whoever the course file's groups changed, as the download has them. */
  ungrouped: z.array(student).optional(),
  /** Students who once had work, and are now in neither the download nor the roster. */
  departed: z.array(student),
  /** The starter's code by path, to tell it from students' own. Releases 1 and 2 did not keep it. */
  starter: z.record(text, text).optional(),
  /** From the latest regrade that changed a score. */
  changes: z.array(markChange),
  /** What `report` last wrote. */
  written: written.optional(),
});

/** The class as the last finished `grade` left it. */
export interface StoredClass extends z.infer<typeof classSchema> {
  outline: Outline;
  /** What the course file's groups leave for the instructor to look at. */
  groupAttention?: Attention[];
}
