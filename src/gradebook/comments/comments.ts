import { unreplaced } from "../decisions/history.js";
import { byThing, disagree, type Marking, type EditVersion } from "../decisions/marking.js";
import type { CommentValue } from "../decisions/steps.js";
import type { StoredStudent } from "../folder/stored-class.js";
import { findAnchor, linesAt } from "./anchors.js";
import type { Comment, CommentContent, Rival, StudentMarking } from "./types.js";

const LOST = "(The text of this saved comment is missing.)";

/** A student's comments, each at its place in the present files, which are read only if need be. */
export function commentsOn(
  student: StoredStudent,
  marking: Marking,
  readFiles: () => Record<string, string>,
): Comment[] {
  let files: Record<string, string> | undefined;

  function placeOf(value: CommentValue): Pick<Comment, "lines" | "earlier" | "needsLook"> {
    const { anchor } = value;
    const isCurrent = value.files === student.files;
    if (!anchor) return { needsLook: !isCurrent };
    const isInPlace = (value.madeOn ?? value.files) === student.files;
    const lines = isInPlace ? linesAt(anchor) : findAnchor(anchor, (files ??= readFiles()));
    if (lines) return { lines, needsLook: false };
    return { earlier: { ...linesAt(anchor), code: anchor.code }, needsLook: !isCurrent };
  }

  function remarkOf(value: CommentValue): CommentContent & Pick<Comment, "saved" | "note"> {
    if (value.saved === undefined) {
      return { text: value.text, item: value.item, deduction: value.deduction };
    }
    const { text = LOST, item, deduction } = marking.saved.get(value.saved) ?? {};
    return { text, item, deduction, saved: value.saved, note: value.text || undefined };
  }

  function rivalOf({ by, at, value }: EditVersion<"comment">): Rival {
    if (!value) return { by, at, text: "", removed: true };
    const { text, note, item, deduction } = remarkOf(value);
    const whole = note ? `${text}\n${note}` : text;
    return { by, at, text: whole, note, item, deduction, lines: placeOf(value).lines };
  }

  return [...byThing(marking.versions("comment", student.id))].flatMap(([id, all]): Comment[] => {
    const current = unreplaced(all);
    // Where one marker removed what another edited, the text stays until somebody settles it.
    const value = current.findLast((one) => one.value)?.value;
    if (!value) return [];
    const { by, at, copy } = all.find((one) => one.id === id) ?? all[0]!;
    const versions = current.map((one) => one.id);
    const rivals = disagree(current) ? current.map(rivalOf) : [];
    const versioned = { id, by, at, copy, versions, rivals };
    return [{ ...versioned, ...remarkOf(value), ...placeOf(value), counts: false }];
  });
}

export function doneFor(student: StoredStudent, marking: Marking): StudentMarking["done"] {
  const current = unreplaced(marking.versions("done", student.id)).filter(({ value }) => value);
  const onTheseFiles = current.findLast(({ value }) => value!.files === student.files);
  const last = onTheseFiles ?? current.at(-1);
  return last && { by: last.by, at: last.at, isCurrent: last === onTheseFiles };
}
