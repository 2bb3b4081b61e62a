import type { JSX } from "preact";
import { plural } from "../../base/text/plural.js";
import type { Assignment } from "../assignment.js";
import type { Member } from "../course/members.js";
import {
  isReleasedTo,
  lateDaysNeeded,
  latenessOf,
  standingOf,
  type Standing,
} from "../course/standing.js";
import { LadderLink } from "../ladder/routes.js";
import { assignmentPath, markPath } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { attemptPath } from "./attempt.js";
import { page } from "./frame.js";

export function studentHome(visit: Visit): Response {
  return page(
    visit,
    "Your assignments",
    <>
      <h1>Your assignments</h1>
      <LateDays {...visit} />
      {visit.site.assignments.map((assignment) => (
        <Summary assignment={assignment} member={visit.member} />
      ))}
    </>,
  );
}

export function titleOf({ name, pack }: Assignment): string {
  return `${name}: ${pack.outline.title}`;
}

export function LateDays({ site, member }: Visit): JSX.Element | null {
  const budget = site.settings.current.lateDaysOf(member);
  if (budget === 0) return null;
  const needed = lateDaysNeeded(site.assignments, member, budget);
  return (
    <p class="muted">
      You have {plural(budget, "late day")} for the term.{" "}
      {needed > 0
        ? `Your late work on this site uses up to ${needed} of them.`
        : "Your work on this site uses none."}
    </p>
  );
}

export function Deadline({
  assignment,
  standing,
}: {
  assignment: Assignment;
  standing: Standing;
}): JSX.Element {
  const { showTime, deadlines } = assignment.settings.rules;
  const { due, closes, isExtended, refusal } = standing;
  const grace = deadlines?.terms.grace;
  return (
    <p>
      {due ? (
        <>
          Due <strong>{showTime(due)}</strong>
        </>
      ) : (
        "No deadline"
      )}
      {isExtended && ", with your extension"}
      {grace && `, and ${grace} of grace`}.
      {closes && refusal?.kind !== "closed" && ` It closes at ${showTime(closes)}.`}
    </p>
  );
}

export function MarkLink({
  assignment,
  member,
}: Pick<Visit, "assignment" | "member">): JSX.Element | null {
  if (!assignment.release.current) return null;
  if (!isReleasedTo(assignment, member.id))
    return <p class="notice">You will see your mark once your extension has ended.</p>;
  const hasAnswer = assignment.requests.of(member.id).some(({ answers }) => answers.length > 0);
  return (
    <p class="notice good">
      <a href={markPath(assignment.name)}>See your mark and comments</a>
      {hasAnswer && ". Staff have answered you there."}
    </p>
  );
}

function Summary({ assignment, member }: { assignment: Assignment; member: Member }): JSX.Element {
  const standing = standingOf(assignment, member);
  const { attempts, refusal } = standing;
  const latest = attempts.at(-1);
  const late = latest && latenessOf(assignment, member.id, latest.at);
  return (
    <section class="card">
      <header class="spread">
        <h2>
          <a href={assignmentPath(assignment.name)}>{titleOf(assignment)}</a>
        </h2>
        {latest ? (
          <span class={`badge ${late ? "warn" : "good"}`}>Handed in{late && `, ${late}`}</span>
        ) : (
          <span class="badge">{refusal?.kind === "early" ? "Not open yet" : "Not handed in"}</span>
        )}
      </header>
      <Deadline assignment={assignment} standing={standing} />
      <MarkLink assignment={assignment} member={member} />
      {refusal && <p class="muted">{refusal.text}</p>}
      {latest && (
        <p>
          Your latest is <a href={attemptPath(assignment, latest)}>attempt {latest.number}</a>, from{" "}
          {assignment.settings.rules.showTime(latest.at)}.
        </p>
      )}
      <LadderLink assignment={assignment} />
    </section>
  );
}
