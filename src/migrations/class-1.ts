// Brings version 1 of class.json up to version 2.
import { z } from "zod";
import { isSameName, namesAgree } from "../intake/people/names.js";
import { type IdKind } from "../intake/people/person.js";
import { mayBeWork } from "../intake/strays.js";
import type { FeedbackPlace } from "../intake/types.js";

const text = z.string();
const figure = z.number().nullable();
const oldStudent = z.looseObject({
  id: text,
  name: text,
  aliases: z.array(text),
  feedbackName: text,
  absent: z.boolean().optional(),
});
const oldClass = z.looseObject({
  outline: z.looseObject({ files: z.array(text) }),
  layout: text,
  strays: z.array(text),
  notes: z.array(text),
  students: z.array(oldStudent),
  changes: z.array(z.looseObject({ from: figure, to: figure, why: text })),
});
type OldStudent = z.infer<typeof oldStudent>;

export function classFromVersion1(fields: unknown): object {
  const old = oldClass.parse(fields);
  const students = old.students.map((student) => migrateStudent(student, old.layout));
  // It did not record which work fitted no row, but its note says whether any did.
  const isUnsure =
    old.notes.some((note) => note.startsWith("No single row of the roster fits")) ||
    students.some(({ doubt }) => doubt);
  const doubt = "Some work may be matched wrongly or not at all. Run gradebox grade again.";
  return {
    ...old,
    students: students.map((one) => (one.absent && isUnsure ? { ...one, doubt } : one)),
    departed: [],
    strayWork: old.strays.filter((path) => mayBeWork(path, old.outline.files)),
    // Its figures were the checks' scores, where these are marks.
    changes: old.changes.map(({ from, to, why, ...who }) => {
      const score = `The checks' score went from ${from ?? "none"} to ${to ?? "none"}.`;
      return { ...who, from: null, to: null, why: from === to ? why : `${why} ${score}` };
    }),
  };
}

function migrateStudent(
  old: OldStudent,
  layout: string,
): { absent?: boolean; doubt?: string } & Record<string, unknown> {
  const { aliases, feedbackName, ...student } = old;
  const kind = kindOfId(old, layout);
  const ids = [
    { kind, value: old.id },
    ...aliases.map((value) => ({ kind: "plain" as const, value })),
  ];
  if (old.absent) return { ...student, ids };

  // The name that the download gave survives in that of the feedback.
  const [, given = old.name] = /^(.*?)_(LATE_)?\d+_/.exec(feedbackName) ?? [];
  const person = { id: old.id, name: old.name, ids };
  const isTeam = kind === "moodle-folder" && !namesAgree(person, { ...person, name: given });
  const isGroup = kind === "canvas" && !isSameName(given, old.name);
  const isMisplaced = isTeam && given !== "Participant";
  return {
    ...{ ...student, ids, workId: old.id },
    feedback: kind === "canvas" ? canvasFeedback(feedbackName) : { path: feedbackName },
    groupName: isGroup ? given : undefined,
    doubt: isMisplaced ? `This may be the work of ${given}. Run gradebox grade again.` : undefined,
  };
}

function canvasFeedback(name: string): FeedbackPlace | undefined {
  const [prefix] = /^.*?_\d+_\d+_/.exec(name) ?? [];
  return prefix ? { path: `${prefix}feedback`, only: "txt" } : undefined;
}

function kindOfId({ id, name, feedbackName, absent }: OldStudent, layout: string): IdKind {
  // A folder that was added to a download has its own name as that of its feedback.
  if (absent || feedbackName === id) return "plain";
  if (layout === "canvas")
    return /^(LATE_)?anon_/.test(feedbackName) ? "canvas-anonymous" : "canvas";
  if (layout === "moodle") return "moodle-folder";
  if (layout === "brightspace") return "brightspace";
  if (layout === "blackboard") return "login";
  if (id.includes("@")) return "email";
  return id === name ? "plain" : "number";
}
