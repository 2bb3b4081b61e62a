import type { JSX } from "preact";
import { printable, printableLine } from "../../base/text/printable.js";
import { studentKey } from "../../marking/server/views.js";
import type { LookRequest } from "../folder/request-store.js";
import { SITE_LIMITS } from "../limits.js";
import { staffPath } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { staffSubpage, StudentLink } from "./staff.js";

type Props = Visit & { request: LookRequest };

export function requestsPage(visit: Visit): Response {
  const { requests } = visit.assignment;
  const waiting = requests.unanswered();
  const answered = requests.all().filter(({ answers }) => answers.length > 0);
  const lists = { Waiting: waiting, Answered: answered.toReversed() };
  return staffSubpage(
    visit,
    "Requests for another look",
    <>
      <p class="muted">
        {waiting.length === 0
          ? "No request is waiting."
          : "An answer changes no mark. Change that on the marking page."}
      </p>
      {Object.entries(lists).map(
        ([title, list]) =>
          list.length > 0 && (
            <section class="card">
              <h2>{title}</h2>
              {list.map((request) => (
                <ForStaff {...visit} request={request} />
              ))}
            </section>
          ),
      )}
    </>,
  );
}

function ForStaff(props: Props): JSX.Element {
  const { assignment, request } = props;
  const home = staffPath(assignment.name);
  return (
    <div class="request">
      <div class="spread">
        <h3>
          <StudentLink {...props} id={request.student} />
        </h3>
        <a href={`${home}/mark#student=${studentKey(assignment.pack.id, request.student)}`}>
          Mark again
        </a>
      </div>
      {request.hiddenTitle && (
        <p class="muted">The hidden test is "{printableLine(request.hiddenTitle)}".</p>
      )}
      <Exchange {...props} />
      <details open={request.answers.length === 0}>
        <summary hidden={request.answers.length === 0}>Add to the answer</summary>
        <form class="fields" method="post" action={`${home}/requests`}>
          <input type="hidden" name="request" value={request.id} />
          <MessageField label="Your answer" />
          <button class="primary">Send the answer</button>
        </form>
      </details>
    </div>
  );
}

/** A request and its answers. As with comments, a student is not told which of the staff wrote. */
export function Exchange({ assignment, member, request }: Props): JSX.Element {
  const { showTime } = assignment.settings.rules;
  return (
    <>
      <p>
        <b>{printableLine(request.about)}</b> <small class="muted">{showTime(request.at)}</small>
      </p>
      <p class="account">{printable(request.text)}</p>
      {request.answers.map(({ by, at, text }) => (
        <p class="notice">
          <small class="muted">
            From {member.role === "staff" ? by : "staff"}, {showTime(at)}
          </small>
          <br />
          {printable(text)}
        </p>
      ))}
    </>
  );
}

export function MessageField({ label }: { label: string }): JSX.Element {
  return (
    <label>
      {label}
      <textarea name="text" rows={3} maxlength={SITE_LIMITS.messageCharacters} required />
    </label>
  );
}
