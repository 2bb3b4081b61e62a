import type { JSX } from "preact";
import { printableLine } from "../../base/text/printable.js";
import { StudentView } from "../../gradebook/reports/student/student-view.js";
import { SITE_LIMITS } from "../limits.js";
import { assignmentPath, markPath } from "../protocol.js";
import type { ReleasedMark, Subject } from "../released-mark.js";
import type { Visit } from "../web/access.js";
import { page } from "./frame.js";
import { titleOf } from "./home.js";
import { Exchange, MessageField } from "./requests.js";

export function markPage(visit: Visit, mark: ReleasedMark | undefined): Response {
  const { assignment } = visit;
  return page(
    visit,
    `${assignment.name}, your mark`,
    <>
      <p class="toolbar links">
        <a href={assignmentPath(assignment.name)}>Back to {assignment.name}</a>
      </p>
      {mark ? (
        <StudentView title={titleOf(assignment)} student={mark.shown}>
          <AnotherLook {...visit} subjects={mark.subjects} />
        </StudentView>
      ) : (
        <>
          <h1>{titleOf(assignment)}</h1>
          <p class="notice warn">Your mark is not ready yet. It will be here once it is settled.</p>
          <AnotherLook {...visit} subjects={[]} />
        </>
      )}
    </>,
  );
}

function AnotherLook(props: Visit & { subjects: Subject[] }): JSX.Element | null {
  const { assignment, member, subjects } = props;
  const own = assignment.requests.of(member.id);
  const left = SITE_LIMITS.looksEach - own.length;
  if (own.length + subjects.length === 0) return null;
  return (
    <section class="card" id="requests">
      <h2>Another look</h2>
      {own.map((request) => (
        <div class="request">
          <Exchange {...props} request={request} />
          {request.answers.length === 0 && <p class="muted">Staff have not answered yet.</p>}
        </div>
      ))}
      {left <= 0 && (
        <p class="muted">You have made all {SITE_LIMITS.looksEach} of your requests.</p>
      )}
      {left > 0 && subjects.length > 0 && (
        <details>
          <summary>Ask staff to look again</summary>
          <form class="fields" method="post" action={`${markPath(assignment.name)}/requests`}>
            <label>
              What is it about?
              <select name="about">
                {subjects.map(({ key, about }) => (
                  <option value={key}>{printableLine(about)}</option>
                ))}
              </select>
            </label>
            <MessageField label="What do you think was missed?" />
            <button class="primary">Send the request</button>
          </form>
        </details>
      )}
    </section>
  );
}
