import { plural } from "../../base/text/plural.js";
import { LadderLink } from "../ladder/routes.js";
import { staffPath } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { page } from "./frame.js";
import { titleOf } from "./home.js";

export function staffHome(visit: Visit): Response {
  const { assignments, settings } = visit.site;
  const ids = [...settings.current.students.keys()];
  return page(
    visit,
    "Assignments",
    <>
      <h1>Assignments</h1>
      <section class="card">
        <table>
          <tr>
            <th>Assignment</th>
            <th>Due</th>
            <th class="number">Handed in</th>
          </tr>
          {assignments.map((assignment) => {
            const { deadlines, showTime } = assignment.settings.rules;
            const handedIn = ids.filter((id) => assignment.attemptsOf(id).length > 0).length;
            const waiting = assignment.requests.unanswered().length;
            return (
              <tr>
                <td>
                  <a href={staffPath(assignment.name)}>{titleOf(assignment)}</a>{" "}
                  {assignment.release.current && <span class="badge good">Released</span>}{" "}
                  {waiting > 0 && <span class="badge warn">{plural(waiting, "request")}</span>}{" "}
                  {assignment.regrade.isHolding && <span class="badge bad">Regrade waits</span>}{" "}
                  <LadderLink assignment={assignment} />
                </td>
                <td>{deadlines ? showTime(deadlines.terms.due) : "No deadline"}</td>
                <td class="number">{`${handedIn} of ${ids.length}`}</td>
              </tr>
            );
          })}
        </table>
      </section>
    </>,
  );
}
