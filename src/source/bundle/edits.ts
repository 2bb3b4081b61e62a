/** A change to a file's JavaScript, by offsets. It adds and removes no line. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Insertions at one place keep their order. */
export function inOrder(edits: Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** `edits` must be in order. */
export function applyEdits(edits: Edit[], text: string): string {
  let [result, done] = ["", 0];
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}
