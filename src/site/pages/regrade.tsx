import type { JSX } from "preact";
import { plural } from "../../base/text/plural.js";
import { formatPoints } from "../../base/text/points.js";
import { printable } from "../../base/text/printable.js";
import type { MarkChange } from "../../gradebook/folder/stored-class.js";
import { describeChange } from "../../gradebook/wording.js";
import { staffPath } from "../protocol.js";
import type { Visit } from "../web/access.js";
import { HoldNotice, staffSubpage, StudentLink } from "./staff.js";

export function regradePage(visit: Visit): Response {
  const { name, regrade } = visit.assignment;
  return staffSubpage(
    visit,
    "Regrade",
    <>
      <HoldNotice {...visit} />
      <Outcome {...visit} />
      {regrade.state.stage !== "running" && (
        <form class="card" method="post" action={`${staffPath(name)}/regrade`}>
          <p>
            Mend the grader on the site's machine, and then preview it. A preview changes no mark.
          </p>
          <button>Preview a regrade</button>
        </form>
      )}
    </>,
  );
}

function Outcome(visit: Visit): JSX.Element | null {
  const { name, release, regrade } = visit.assignment;
  const { state } = regrade;
  switch (state.stage) {
    case "none":
      return null;
    case "unchanged":
      return <p class="notice">The grader has not changed, so there is nothing to regrade.</p>;
    case "failed":
      return <p class="notice bad">{printable(state.problem)}</p>;
    case "running":
      return (
        <p class="notice" role="status" data-reloads>
          The class is being graded
          {state.total > 0 && `, with ${state.done} of ${state.total} done`}.{" "}
          <a href={`${staffPath(name)}/regrade`}>Look again</a>
        </p>
      );
    case "counted":
      return (
        <section class="card">
          <h2>The regrade counts, and changed {plural(state.changes.length, "mark")}</h2>
          <Changes {...visit} changes={state.changes} />
        </section>
      );
    case "ready":
      return (
        <form class="card" method="post" action={`${staffPath(name)}/regrade/accept`}>
          <h2>{plural(state.changes.length, "mark")} would change</h2>
          {state.worth && (
            <p class="notice warn">
              The grader's points would go from {formatPoints(state.worth.from)} to{" "}
              {formatPoints(state.worth.to)} in all.
            </p>
          )}
          <Changes {...visit} changes={state.changes} />
          {release.current && <p>The marks are released, so students will see the new ones.</p>}
          <input type="hidden" name="grader" value={state.pack.fingerprint} />
          <button class="primary">Accept the regrade</button>
        </form>
      );
  }
}

/** Losses come first. */
function Changes(props: Visit & { changes: MarkChange[] }): JSX.Element {
  const gain = ({ from, to }: MarkChange): number => (to ?? 0) - (from ?? 0);
  const changes = props.changes.toSorted((a, b) => gain(a) - gain(b));
  return (
    <>
      {changes.map((change) => (
        <div class="request">
          <StudentLink {...props} id={change.id} />: {printable(describeChange(change))}
        </div>
      ))}
    </>
  );
}
