import type { SandboxedEntrant } from "../../sandbox/host/entrant.js";
import { StudentFault } from "../../sandbox/host/fault.js";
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

/**
 * Calls `play`, and again without any top-level statement that threw as an entrant loaded, so that a
 * game forgives what grading does. A fault that stays is thrown with the entrant as it was given.
 */
export function despiteThrowingLines<Entrants extends SandboxedEntrant[], Result>(
  entrants: Entrants,
  play: (loadable: Entrants) => Result,
): Result {
  const loadable = [...entrants] as Entrants;
  const linesLeft = entrants.map(() => MOST_LINES);
  for (;;) {
    try {
      return play(loadable);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      const seat = loadable.findIndex((each) => each === error.entrant);
      const entrant = loadable[seat];
      const [load] = entrant?.loadsThatThrew.values() ?? [];
      const line = load && linesLeft[seat]!-- > 0 && entrant!.findThrowingLine(load);
      if (!line) throw Object.assign(error, { entrant: entrants[seat] ?? error.entrant });
      entrant!.closeSandboxes();
      loadable[seat] = entrant!.without(line);
    } finally {
      // The isolate is kept for later games, and the job's end closes only the given entrants.
      for (const each of loadable) if (!entrants.includes(each)) each.closeSandboxes();
    }
  }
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
