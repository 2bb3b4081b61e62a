import type { GradedEntrant } from "../../sandbox/host/roles.js";
import type { ThrowingLine } from "../../sandbox/host/throwing-line.js";
import type { NamedCheck } from "../assignment/grader.js";

/** Each throwing line takes one more load of the submission to find. */
const MOST_LINES = 30;
const MOST_NOTES = 5;

/**
 * The submission without the top-level statements that threw when these checks loaded it, and a
 * note on each. Work that loaded comes back as it is, at no cost.
 */
export function passOverThrowingLines(
  student: GradedEntrant,
  checks: NamedCheck[],
): { loadable: GradedEntrant; notes: string[] } {
  let loadable = student;
  const notes: string[] = [];
  for (const { id, hidden } of checks) {
    const load = student.loadsThatThrew.get(id);
    for (let line; load && notes.length < MOST_LINES && (line = loadable.findThrowingLine(load));) {
      loadable = loadable.without(line);
      notes.push(noteOn(line, hidden));
    }
  }
  return { loadable, notes: notes.slice(0, MOST_NOTES) };
}

/** For a hidden check the error is not quoted, as it could hold that check's constants. */
function noteOn({ location, thrown }: ThrowingLine, isHidden: boolean): string {
  const what = isHidden ? "an error" : [thrown?.name, thrown?.message].filter(Boolean).join(": ");
  const effect = thrown
    ? `throws as soon as the file is loaded (${what.slice(0, 200)})`
    : "ends the program as soon as the file is loaded";
  return (
    `${location.file}:${location.line} ${effect}. ` +
    `The rest of the file was checked without it, but mend or remove it: ${location.source}`
  );
}
