// Where a student stands with the deadlines. It is worked out from times alone: the days that a
// mark really spends depend on hidden checks.
import { plural } from "../../base/text/plural.js";
import type { SiteAttempt } from "../../intake/layouts/site.js";
import type { Assignment } from "../assignment.js";
import type { Member } from "./members.js";

const DAY_MS = 24 * 3600 * 1000;

export interface Standing {
  /** The group's attempts, oldest first. */
  attempts: SiteAttempt[];
  due?: string;
  isExtended: boolean;
  closes?: string;
  /** Of those allowed in any 24 hours. */
  attemptsLeft?: number;
  /** Why they may not hand in now. */
  refusal?: { kind: "early" | "closed" | "limit"; text: string };
}

export function standingOf(assignment: Assignment, { id }: Member, now = Date.now()): Standing {
  const { deadlines, handIn, showTime } = assignment.settings.rules;
  const attempts = assignment.attemptsOf(id);
  const extension = deadlines?.terms.extensions.get(id);
  const closes = handIn?.closesFor(id);
  const { opens, attemptsPerDay: limit } = handIn ?? {};
  const recent = attempts.map(({ at }) => Date.parse(at)).filter((time) => time > now - DAY_MS);
  const attemptsLeft = limit && Math.max(0, limit - recent.length);

  function refusal(): Standing["refusal"] {
    if (opens && now < Date.parse(opens))
      return { kind: "early", text: `${assignment.name} opens at ${showTime(opens)}.` };
    if (closes && now > Date.parse(closes))
      return { kind: "closed", text: `${assignment.name} closed at ${showTime(closes)}.` };
    if (assignment.release.current && !isExtensionRunning(assignment, id, now))
      return { kind: "closed", text: `${assignment.name} closed when its marks were released.` };
    if (attemptsLeft !== 0) return undefined;
    const nextMinute = Math.ceil((recent.at(-limit!)! + DAY_MS) / 60_000) * 60_000;
    const next = showTime(new Date(nextMinute).toISOString());
    const text = `${assignment.name} allows ${plural(limit!, "attempt")} in any 24 hours. You can hand in again at ${next}.`;
    return { kind: "limit", text };
  }
  return {
    ...{ attempts, closes, attemptsLeft, refusal: refusal() },
    due: extension ?? deadlines?.terms.due,
    isExtended: extension !== undefined,
  };
}

/** A mark shows which hidden checks pass, so nobody sees one while their group can still hand in. */
export function isReleasedTo(assignment: Assignment, id: string, now = Date.now()): boolean {
  const group = assignment.settings.groupOf(id);
  return (
    !!assignment.release.current && !group.some((one) => isExtensionRunning(assignment, one, now))
  );
}

function isExtensionRunning(assignment: Assignment, id: string, now = Date.now()): boolean {
  const { deadlines, handIn } = assignment.settings.rules;
  if (!deadlines?.terms.extensions.has(id)) return false;
  // A release that ends the class's time for late work ends this student's too.
  const [closes, classCloses] = [handIn?.closesFor(id), handIn?.closesFor("")];
  if (closes && Date.parse(assignment.release.current!.at) > Date.parse(classCloses!))
    return now <= Date.parse(closes);
  // A deadline of 23:59 lasts until that minute ends.
  return now <= Date.parse(deadlines.endOf(id, 0)) + 59_999;
}

/** How late a time is for this student, as in "2 days late". */
export function latenessOf(assignment: Assignment, id: string, at: string): string | undefined {
  const late = assignment.settings.rules.deadlines?.lateness(id, { submittedAt: at })[0]?.(0);
  return late ? `${plural(late.count, late.unit)} late` : undefined;
}

/** The most of `budget` that the student's latest attempts can take. */
export function lateDaysNeeded(
  assignments: readonly Assignment[],
  { id }: Member,
  budget: number,
): number {
  let needed = 0;
  for (const assignment of assignments) {
    const { deadlines, late } = assignment.settings.rules;
    const submittedAt = assignment.attemptsOf(id).at(-1)?.at;
    const after = late && deadlines?.lateness(id, { submittedAt })[0];
    for (let days = 0; needed < budget && after?.(days); days++) needed++;
  }
  return needed;
}
