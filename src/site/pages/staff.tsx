import type { ComponentChildren, JSX } from "preact";
import { countEach } from "../../base/count-each.js";
import { messageOf } from "../../base/errors.js";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import type { Book } from "../../gradebook/book-types.js";
import { wordingOf, type DoubtKind } from "../../gradebook/marks/doubt-kinds.js";
import { label } from "../../intake/people/person.js";
import { isReleasedTo, standingOf } from "../course/standing.js";
import { staffPath } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { page } from "./frame.js";
import { titleOf } from "./home.js";
import { catchUp, Following } from "./live.js";

/** A longer list of names starts folded. */
const MOST_UNFOLDED = 30;

export async function staffPage(visit: Visit): Promise<Response> {
  const { assignment } = visit;
  const home = staffPath(assignment.name);
  const waiting = assignment.requests.unanswered().length;
  await catchUp(visit);
  const book = await assignment.desk.current().then(({ book }) => book, messageOf);
  return page(
    visit,
    titleOf(assignment),
    <>
      <h1>{titleOf(assignment)}</h1>
      <Following />
      <p class="toolbar links" id="pages" data-live>
        <a href={`${home}/class`}>Class page</a>
        <a href={`${home}/mark`}>Mark</a>
        <a href={`${home}/requests`}>Requests{waiting > 0 && ` (${waiting} waiting)`}</a>
        <a href={`${home}/regrade`}>Regrade</a>
      </p>
      <HoldNotice {...visit} />
      <HandedIn {...visit} />
      <Extensions {...visit} />
      <section class="card" id="release">
        <h2>Release</h2>
        <div id="readiness" data-live>
          {typeof book === "string" ? <p class="notice bad">{book}</p> : <Readiness book={book} />}
        </div>
        <ReleaseForm {...visit} />
      </section>
    </>,
  );
}

/** A page that leads back to the assignment's staff page. */
export function staffSubpage(visit: Visit, title: string, body: ComponentChildren): Response {
  const { name } = visit.assignment;
  return page(
    visit,
    `${name}: ${title}`,
    <>
      <p class="toolbar links">
        <a href={staffPath(name)}>Back to {name}</a>
      </p>
      <h1>{title}</h1>
      {body}
    </>,
  );
}

export function StudentLink({ site, assignment, id }: Visit & { id: string }): JSX.Element {
  const student = site.settings.current.students.get(id);
  const address = `${staffPath(assignment.name)}/class#${new URLSearchParams({ student: id })}`;
  return <a href={address}>{printableLine(student ? label(student) : id)}</a>;
}

export function HoldNotice({ assignment }: Visit): JSX.Element | null {
  if (!assignment.regrade.isHolding) return null;
  return (
    <p class="notice warn">
      The site started with a changed grader or seed. Until the regrade is accepted, the marks stay
      as they were, and new work gets feedback but no mark.
    </p>
  );
}

function HandedIn(visit: Visit): JSX.Element {
  const { site, assignment } = visit;
  const ids = [...site.settings.current.students.keys()];
  const missing = ids.filter((id) => assignment.attemptsOf(id).length === 0);
  return (
    <section class="card">
      <h2
        id="handed-in"
        data-live
      >{`${ids.length - missing.length} of ${ids.length} have handed in`}</h2>
      <details open={missing.length <= MOST_UNFOLDED}>
        <summary>Not handed in</summary>
        <p class="toolbar links names" id="not-handed-in" data-live>
          {missing.length === 0 && "Nobody"}
          {missing.map((id) => (
            <StudentLink {...visit} id={id} />
          ))}
        </p>
      </details>
    </section>
  );
}

function Extensions(visit: Visit): JSX.Element {
  const { site, assignment } = visit;
  const { deadlines, showTime } = assignment.settings.rules;
  const students = [...site.settings.current.students.values()];
  const action = `${staffPath(assignment.name)}/extensions`;
  return (
    <section class="card" id="extensions">
      <h2>Extensions</h2>
      <p>
        {deadlines
          ? `The class's deadline is ${showTime(deadlines.terms.due)}. An extension counts from then, and holds for the student's whole group.`
          : "The course file gives no due date, so there is none to extend."}
      </p>
      {deadlines && assignment.release.current && (
        <p class="notice warn">
          The marks are released. An extension that is still to end lets the student hand in again,
          and they may have seen which hidden checks they pass.
        </p>
      )}
      {students.map((student) => {
        if (!deadlines?.terms.extensions.has(student.id)) return null;
        const { due, closes } = standingOf(assignment, student);
        return (
          <form class="request spread" method="post" action={action}>
            <span>
              <StudentLink {...visit} id={student.id} />: due {showTime(due!)}
              {closes && `, closes ${showTime(closes)}`}
            </span>
            <button name="student" value={student.id}>
              Take back
            </button>
          </form>
        );
      })}
      {deadlines && (
        <form method="post" action={action}>
          <div class="fields choosers">
            <label>
              Student
              <select name="student" required>
                <option value="">Choose…</option>
                {students.map((student) => (
                  <option value={student.id}>{printableLine(label(student))}</option>
                ))}
              </select>
            </label>
            <label>
              Extra time, or a new deadline
              <input name="extension" placeholder="2 days, or 2026-11-05 12:00" required />
            </label>
          </div>
          <button>Grant the extension</button>
        </form>
      )}
    </section>
  );
}

function Readiness({ book: { entries } }: { book: Book }): JSX.Element {
  const causes = entries.flatMap(({ doubts }) => doubts[0]?.kind ?? []);
  return (
    <>
      <p>{`${entries.length - causes.length} of ${plural(entries.length, "mark")} are settled. Students see only a mark that is.`}</p>
      {[...countEach(causes)].map(([kind, count]) => (
        <p class="muted">
          {count} withheld, because {wordingOf(kind as DoubtKind).cause}.
        </p>
      ))}
    </>
  );
}

function ReleaseForm({ site, assignment }: Visit): JSX.Element {
  const { current } = assignment.release;
  const ids = [...site.settings.current.students.keys()];
  const later = ids.filter((id) => !isReleasedTo(assignment, id)).length;
  return (
    <form method="post" action={`${staffPath(assignment.name)}/release`}>
      {current ? (
        <>
          <p class="notice good">
            Released by {current.by} at {assignment.settings.rules.showTime(current.at)}.
            {later > 0 && ` An extension holds it back for ${plural(later, "student")}.`}
          </p>
          <button>Take the release back</button>
        </>
      ) : (
        <>
          <p>
            A release closes the assignment. A student whose extension is still running can hand in
            until it ends, and sees their mark only then.
          </p>
          <button class="primary" name="released" value="yes">
            Release the marks
          </button>
        </>
      )}
    </form>
  );
}
