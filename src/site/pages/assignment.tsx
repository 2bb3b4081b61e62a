import type { JSX } from "preact";
import { fileNameOf } from "../../base/module-paths.js";
import { commandLine } from "../../base/text/command-line.js";
import { plural } from "../../base/text/plural.js";
import { latenessOf, standingOf, type Standing } from "../course/standing.js";
import { LadderLink } from "../ladder/routes.js";
import { assignmentPath, FILES_FIELD } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { attemptPath, nameOf } from "./attempt.js";
import { page } from "./frame.js";
import { Deadline, LateDays, MarkLink, titleOf } from "./home.js";

type Props = Visit & { standing: Standing };

export function assignmentPage(visit: Visit): Response {
  const { site, assignment, member } = visit;
  const standing = standingOf(assignment, member);
  const partners = assignment.settings.groupOf(member.id).filter((id) => id !== member.id);
  return page(
    visit,
    titleOf(assignment),
    <>
      <h1>{titleOf(assignment)}</h1>
      <Deadline assignment={assignment} standing={standing} />
      <LateDays {...visit} />
      <LadderLink assignment={assignment} />
      {partners.length > 0 && (
        <p>You share your attempts with {partners.map((id) => nameOf(site, id)).join(", ")}.</p>
      )}
      <MarkLink {...visit} />
      {standing.refusal ? (
        <p class="notice warn">{standing.refusal.text}</p>
      ) : (
        <HandInForm {...visit} standing={standing} />
      )}
      {standing.attempts.length > 0 && <Attempts {...visit} standing={standing} />}
    </>,
  );
}

function HandInForm({ assignment, member, standing }: Props): JSX.Element {
  const { outline, project } = assignment.pack;
  const wanted = project
    ? "your whole project"
    : outline.files.map((module) => fileNameOf(module, outline)).join(", ");
  const late = latenessOf(assignment, member.id, new Date().toISOString());
  const action = `${assignmentPath(assignment.name)}/attempts`;
  return (
    <form id="hand-in" class="card" method="post" action={action} enctype="multipart/form-data">
      <h2>Hand in</h2>
      <p>
        Hand in {wanted}
        {!project && ", with any helper files"}.
        {standing.attemptsLeft !== undefined &&
          ` You have ${plural(standing.attemptsLeft, "attempt")} left. Each comes back 24 hours after it was used.`}
      </p>
      {late && <p class="notice warn">Work that you hand in now is {late}.</p>}
      <div class="choosers">
        <label>
          Files or a zip <input type="file" name={FILES_FIELD} multiple />
        </label>
        <label>
          Or a folder <input type="file" name={FILES_FIELD} {...{ webkitdirectory: "" }} />
        </label>
      </div>
      <p class="notice bad" role="alert" hidden />
      <button class="primary">Hand in</button>
      <p class="muted">
        Or run <code>{commandLine(["npx", "gradebox", "submit", "--to", assignment.name])}</code> in
        your kit.
      </p>
    </form>
  );
}

function Attempts({ site, assignment, member, standing }: Props): JSX.Element {
  return (
    <section class="card">
      <h2>Attempts</h2>
      <table>
        {standing.attempts.toReversed().map((attempt) => {
          const path = attemptPath(assignment, attempt);
          const late = latenessOf(assignment, member.id, attempt.at);
          return (
            <tr>
              <td>
                <a href={path}>Attempt&nbsp;{attempt.number}</a>
              </td>
              <td>
                {assignment.settings.rules.showTime(attempt.at)}
                {attempt.by !== member.id && `, by ${nameOf(site, attempt.by)}`}{" "}
                {late && <span class="badge warn">{late}</span>}
              </td>
              <td class="number">
                <a href={`${path}/download`}>Download</a>
              </td>
            </tr>
          );
        })}
      </table>
    </section>
  );
}
